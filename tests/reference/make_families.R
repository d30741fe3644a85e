# Writes outcomes.csv and families.json: R's fits of yes/no, count and positive responses, on a
# simulated panel. Run it in this folder.
library(splines); library(sandwich); library(MASS); library(brglm2)
set.seed(16)
d <- expand.grid(t = 1:30, unit = sprintf("u%02d", 1:12), stringsAsFactors = FALSE)
n <- nrow(d)
d <- transform(d, x = round(rnorm(n, 20, 5), 2), z = round(rexp(n) + 0.2, 2), n = sample(1:9, n, TRUE),
  g = sample(c("a", "b", "c"), n, TRUE), years = round(runif(n, 0.2, 3), 2), w = round(runif(n, 0.5, 2), 2))
eta <- with(d, 0.12 * (x - 20) - 0.4 * z + 0.6 * (g == "b") + rnorm(12, 0, 0.3)[factor(unit)])
d <- transform(d, left = ifelse(runif(length(eta)) < plogis(eta), "Yes", "No"), won = rbinom(length(eta), n, plogis(eta - 1)),
  claims = rpois(length(eta), years * exp(eta + 0.5)), visits = rnbinom(length(eta), 2, mu = years * exp(eta + 1.2)),
  cost = signif(rgamma(length(eta), 3, 3 / exp(eta + 5)), 5))
d$tier <- ifelse(d$left == "Yes" & d$x > 26, "top", "rest")
d$none <- ifelse(d$unit == "u03", 0, d$claims)
d$safe <- ifelse(d$claims == 0 & d$x < 14, "yes", "no")
d$bit <- as.integer(d$left == "Yes")
write.csv(d, "outcomes.csv", row.names = FALSE)
d$left <- factor(d$left)

tight <- glm.control(1e-15, 500)
# A second round, since the covariance is that of the weights before the last step.
fitted_as <- function(formula, family, ...) {
  fit <- suppressWarnings(eval(substitute(glm(formula, family, d, control = tight, ...))))
  suppressWarnings(update(fit, start = coef(fit)))
}
nb <- function(formula, ...) suppressWarnings(eval(substitute(glm.nb(formula, d, control = glm.control(1e-13, 200), ...))))
case <- function(ours, fit, config = list(), covariance = vcov(fit), keep = seq_along(coef(fit))) {
  family <- sub("Negative.*", "negative_binomial", sub("Gamma", "gamma", family(fit)$family))
  list(formula = ours, config = modifyList(list(family = family, errors = "classical"), config),
       estimate = unname(coef(fit)[keep]), std_error = unname(sqrt(diag(covariance))[keep]),
       deviance = deviance(fit), null_deviance = fit$null.deviance, aic = AIC(fit), df_residual = fit$df.residual)
}
logit <- fitted_as(left ~ x + z + g, binomial)
trials <- fitted_as(I(won / n) ~ x + z, binomial, weights = n)
rate <- fitted_as(claims ~ x + z + g + offset(log(years)), poisson)
spread <- nb(visits ~ x + z + g + offset(log(years)))
amount <- fitted_as(cost ~ x + z + g, Gamma("log"))
long <- d[rep(seq_len(n), d$n), ]
by_time <- function(fit) {
  near <- outer(d$unit, d$unit, "==") * pmax(1 - abs(outer(d$t, d$t, "-")) / (floor(4 * (n / 100)^(2 / 9)) + 1), 0)
  sandwich(fit, meat. = t(estfun(fit)) %*% near %*% estfun(fit) / fit$df.residual)
}
with_errors <- function(ours, fit, config = list()) c(
  lapply(0:3, function(k) case(ours, fit, c(config, errors = paste0("hc", k)), vcovHC(fit, paste0("HC", k)))),
  list(case(ours, fit, config),
       case(ours, fit, c(config, list(errors = list(cluster = "unit"))), vcovCL(fit, d$unit, type = "HC1")),
       case(ours, fit, c(config, errors = "hac", order_by = "t", panel = "unit"), by_time(fit))))
firth <- function(formula, family) glm(formula, family, d, method = "brglmFit", type = "AS_mean", epsilon = 1e-12, maxit = 1000)
cases <- c(
  with_errors("left ~ x + z + g", logit),
  with_errors("claims ~ x + z + g + offset(log(years))", rate),
  with_errors("visits ~ x + z + g + offset(log(years))", spread)[c(4, 5, 6)],
  with_errors("cost ~ x + z + g", amount)[c(2, 4, 5, 6)],
  with_errors("I(won / n) ~ x + z", trials, list(weights = "n"))[c(4, 5)],
  list(
    case("I(cost > 100) ~ ns(x, 3) + log(z) * g", fitted_as(I(cost > 100) ~ ns(x, 3) + log(z) * g, binomial)),
    case("I(g == 'b') ~ bit + offset(z / 4)", fitted_as(I(g == "b") ~ bit + offset(z / 4), binomial)),
    case("bit ~ x", fitted_as(I(1 - bit) ~ x, binomial, weights = n), list(weights = "n", columns = list(bit = list(reference = "1")))),
    case("left ~ x + g", glm(left ~ x + g, binomial, long, control = tight), list(weights = list(frequency = "n"))),
    case("claims ~ poly(x, 2) + g", fitted_as(claims ~ poly(x, 2) + g, poisson, weights = w), list(weights = "w")),
    case("claims ~ 0 + g + z", fitted_as(claims ~ 0 + g + z, poisson))[-6],
    case("visits ~ x * g", nb(visits ~ x * g, weights = n), list(weights = "n")),
    case("cost ~ log(x) + offset(log(years))", fitted_as(cost ~ log(x) + offset(log(years)), Gamma("log"), weights = w), list(weights = "w")),
    case("claims ~ x + z + offset(log(years)) | unit + t", fitted_as(claims ~ x + z + unit + factor(t) + offset(log(years)), poisson), keep = 2:3),
    case("none ~ x + z | unit", fitted_as(none ~ x + z + unit, poisson), keep = 2:3),
    case("left ~ z + tier", firth(left ~ z + tier, binomial))[-6],
    case("claims ~ z + safe", firth(claims ~ z + safe, poisson))[-6]))

# The average of a change in predictions, with its error by the delta method.
averaged <- function(fit, before, after) {
  at <- function(rows, beta) family(fit)$linkinv(model.matrix(delete.response(terms(fit)), rows, xlev = fit$xlevels) %*% beta + if (is.null(fit$offset)) 0 else fit$offset)
  gap <- function(beta) mean(at(after, beta) - at(before, beta))
  slope <- sapply(seq_along(coef(fit)), function(j) {
    step <- replace(0 * coef(fit), j, 1e-6)
    (gap(coef(fit) + step) - gap(coef(fit) - step)) / 2e-6
  })
  gap(coef(fit)) + c(0, -1, 1) * qnorm(0.975) * sqrt(drop(slope %*% vcov(fit) %*% slope))
}
effects <- function(fit) list(x = averaged(fit, d, transform(d, x = x + 1)), g = averaged(fit, transform(d, g = "a"), transform(d, g = "b")))
ends <- function(model) with(predict(model, d[1:3, ], se.fit = TRUE), lapply(c(fit = 0, conf_low = -1, conf_high = 1), function(side) unname(family(model)$linkinv(fit + side * qnorm(0.975) * se.fit))))
count <- fitted_as(claims ~ x + z + g, poisson)
smaller <- fitted_as(left ~ x + z, binomial)
loose <- fitted_as(visits ~ x + z + g + offset(log(years)), poisson)
jsonlite::write_json(list(
  cases = cases, rate_ratio = unname(exp(c(coef(rate)[2], confint.default(rate)[2, ]))), theta = spread$theta, p_values = unname(coef(summary(logit))[, 4]),
  auc = as.numeric(pROC::auc(d$left, fitted(logit), quiet = TRUE)),
  tied_auc = as.numeric(pROC::auc(d$left, round(fitted(fitted_as(left ~ g, binomial)), 9), quiet = TRUE)),
  effects = list(binomial = effects(logit), poisson = effects(count)),
  predictions = list(binomial = ends(logit), poisson = ends(count)),
  ratio_test = anova(smaller, logit, test = "LRT")$`Pr(>Chi)`[2],
  wald_test = lmtest::waldtest(smaller, logit, vcov = vcovHC(logit, "HC3"), test = "Chisq")$`Pr(>Chisq)`[2],
  theta_test = as.numeric(2 * (logLik(spread) - logLik(loose))),
  dispersion_test = unname(AER::dispersiontest(loose)$statistic)
), "families.json", digits = 12, auto_unbox = TRUE)
