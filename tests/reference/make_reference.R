# Writes simulated.csv, and R's statistics for each model on it to values.json.
# Run in this folder: Rscript make_reference.R   (needs car, lmtest, sandwich and jsonlite)
suppressMessages({ library(car); library(lmtest); library(sandwich); library(jsonlite) })

set.seed(20)
n <- 240
d <- data.frame(
  t = sample(n), a = round(rnorm(n, 50, 10), 2), b = round(rlnorm(n, 1, 0.5), 3),
  g = sample(c("east", "north", "west"), n, TRUE), h = sample(c("no", "yes"), n, TRUE),
  size = sample(c(4, 8, 12), n, TRUE), firm = sample(18, n, TRUE), w = round(runif(n, 0.2, 3), 3)
)
d$c <- round(0.04 * d$a + rnorm(n), 3)
d$day <- format(as.Date("2020-01-01") + 3 * d$t)
d$y <- round(30 + 0.5 * d$a + 2 * d$b + 3 * (d$g == "west") + 0.4 * d$b * d$c +
  arima.sim(list(ar = 0.25), n)[d$t] * 3 / sqrt(d$w), 3)
d$gappy <- ifelse(runif(n) < 0.1, NA, round(d$c + rnorm(n), 3))
write.csv(d, "simulated.csv", row.names = FALSE, quote = FALSE)
d <- read.csv("simulated.csv")
d$day <- as.numeric(as.Date(d$day))

# `centred` is the formula whose VIFs are reported, and `within` a smaller nested model.
cases <- list(
  line = list(formula = "y ~ a", within = "y ~ 1"),
  eight_rows = list(formula = "y ~ a + b", rows = 8),
  small = list(formula = "y ~ a + b + g", rows = 40, within = "y ~ b"),
  categories = list(formula = "y ~ g + a + h + factor(size)", within = "y ~ a"),
  crossed = list(formula = "y ~ g * h + a", rows = 90, within = "y ~ g + h"),
  interaction = list(formula = "y ~ a * b + c", centred = "y ~ m(a) * m(b) + c"),
  slopes = list(formula = "y ~ a * g + b", centred = "y ~ m(a) * g + b", within = "y ~ a + g"),
  all_pairs = list(formula = "y ~ (a + b + c)^2", centred = "y ~ (m(a) + m(b) + m(c))^2"),
  nested_slopes = list(formula = "y ~ g + g:b", centred = NA),
  square = list(formula = "y ~ a + I(a^2) + b", centred = "y ~ m(a) + I(m(a)^2) + b"),
  transforms = list(formula = "y ~ log(b) + sqrt(a) + abs(c) + exp(w) + log1p(t)"),
  learned = list(formula = "y ~ poly(a, 3) + scale(b) + I(c/b)", within = "y ~ a"),
  log_response = list(formula = "log(y) ~ log2(a) + log10(b) + h"),
  dated = list(formula = "y ~ day + b"),
  no_intercept = list(formula = "y ~ 0 + a + b", centred = NA),
  missing = list(formula = "y ~ a + gappy + g", within = "y ~ a + gappy"),
  weighted = list(formula = "y ~ a + b + g", weights = TRUE, within = "y ~ a"),
  weighted_small = list(formula = "y ~ a + b", weights = TRUE, rows = 30),
  hc0 = list(formula = "y ~ a + b + g", errors = "hc0", within = "y ~ a"),
  hc1 = list(formula = "y ~ a + gappy + h", errors = "hc1"),
  hc2 = list(formula = "y ~ a + b + g", errors = "hc2", weights = TRUE),
  hc3 = list(formula = "y ~ b * g + a", errors = "hc3", centred = "y ~ m(b) * g + a", within = "y ~ b + g + a"),
  hac = list(formula = "y ~ a + b + h", errors = "hac", within = "y ~ a"),
  hac_weighted = list(formula = "y ~ a + b", errors = "hac", weights = TRUE),
  cluster = list(formula = "y ~ a + b + g", errors = "cluster", within = "y ~ a + b"),
  cluster_weighted = list(formula = "y ~ a + c", errors = "cluster", weights = TRUE)
)

m <- function(x) x - mean(x)
new <- data.frame(a = 55, b = 2, c = 1.5, g = "west", h = "yes", size = 8, w = 2, gappy = 1, t = 100, day = 18600)
test <- function(statistic, p, df = NULL) c(list(statistic = unname(statistic), p_value = unname(p)), df = unname(df))

reference <- function(case) {
  rows <- d[complete.cases(d[all.vars(as.formula(case$formula))]), ]
  if (!is.null(case$rows)) rows <- rows[rows$t <= case$rows, ]
  rows <- rows[order(rows$t), ]
  rows$weight <- if (isTRUE(case$weights)) rows$w else 1
  refit <- function(formula) lm(as.formula(formula), rows, weights = weight)
  fit <- refit(case$formula)
  s <- summary(fit)
  kind <- if (is.null(case$errors)) "classical" else case$errors
  V <- switch(kind,
    classical = vcov(fit),
    hac = NeweyWest(fit, lag = floor(4 * (nrow(rows) / 100)^(2 / 9)), prewhite = FALSE, adjust = TRUE),
    cluster = vcovCL(fit, cluster = rows$firm, type = "HC1"),
    vcovHC(fit, type = toupper(kind)))
  df <- if (kind == "cluster") length(unique(rows$firm)) - 1 else fit$df.residual
  table <- coeftest(fit, V, df)
  interval <- coefci(fit, level = 0.95, vcov. = V, df = df)
  wald <- function(names) {
    f <- linearHypothesis(fit, diag(ncol(V))[colnames(V) %in% names, , drop = FALSE], vcov. = V)$F[2]
    test(f, pf(f, length(names), df, lower.tail = FALSE), length(names))
  }
  overall <- wald(setdiff(colnames(V), "(Intercept)"))
  sequential <- head(anova(fit), -1)
  classical <- head(Anova(fit), -1)
  typed <- if (kind == "classical") classical$`F value` else head(suppressMessages(Anova(fit, vcov. = V))$F, -1)

  # The residual tests are those of the equivalent unweighted regression.
  X <- model.matrix(fit); root <- sqrt(rows$weight); response <- unname(model.response(model.frame(fit)))
  rownames(X) <- NULL
  plain <- lm(I(root * response) ~ 0 + I(root * X))
  e <- resid(plain); f <- fitted(fit)
  reset <- anova(plain, lm(I(root * response) ~ 0 + I(root * X) + I(root * poly(f, 3, raw = TRUE)[, 2:3])))
  if (attr(terms(fit), "intercept")) reset <- anova(plain, lm(I(root * response) ~ 0 + I(root * X) + I(root * poly(f, 3)[, 2:3])))
  if (!isTRUE(case$weights)) stopifnot(all.equal(reset$F[2], unname(resettest(fit)$statistic), 1e-6))
  koenker <- bptest(plain, ~ X[, colnames(X) != "(Intercept)"])
  shapiro <- shapiro.test(e)
  watson <- dwtest(plain, alternative = "two.sided", iterations = 200)
  if (length(e) < 100) {
    # Pan's algorithm in dwtest() drifts in the seventh digit near 100 rows; Imhof's integral doesn't.
    basis <- qr.Q(plain$qr, complete = TRUE)[, -seq_len(plain$rank)]
    weights <- eigen(crossprod(diff(basis)))$values - watson$statistic
    integrand <- Vectorize(function(u) sin(sum(atan(weights * u)) / 2) / u / prod(1 + (weights * u)^2)^0.25)
    p <- 1 - 2 * abs(integrate(integrand, 0, Inf, rel.tol = 1e-12)$value) / pi
    stopifnot(abs(p / watson$p.value - 1) < 1e-5)
    watson$p.value <- p
  }
  godfrey <- bgtest(plain)
  jb <- length(e) * (mean(m(e)^3)^2 / mean(m(e)^2)^3 / 6 + (mean(m(e)^4) / mean(m(e)^2)^2 - 3)^2 / 24)

  logged <- startsWith(case$formula, "log")
  back <- if (logged) exp else identity
  jacobian <- if (logged) 2 * sum(response) else 0
  left_out <- back(response) - back(response - resid(fit) / (1 - hatvalues(fit)))
  r_squared <- 1 - deviance(fit) / sum(rows$weight * (response - weighted.mean(response, rows$weight))^2)
  x0 <- model.matrix(delete.response(terms(fit)), new, xlev = fit$xlevels)
  centre <- unname(predict(fit, new))
  variance <- drop(x0 %*% V %*% t(x0)) + c(0, s$sigma^2 / if (isTRUE(case$weights)) new$w else 1)
  margin <- qt(0.975, df) * sqrt(variance)
  worst <- which.max(cooks.distance(fit))
  centred <- if (is.null(case$centred)) case$formula else case$centred
  vifs <- if (!is.na(centred) && nrow(sequential) > 1) suppressMessages(as.matrix(vif(refit(centred)))[, 1])

  list(
    case = case,
    coefficients = data.frame(term = rownames(table), estimate = table[, 1], std_error = table[, 2],
      statistic = table[, 3], p_value = table[, 4], conf_low = interval[, 1], conf_high = interval[, 2], row.names = NULL),
    fit = list(n = nrow(rows), df_residual = fit$df.residual, r_squared = r_squared,
      adj_r_squared = 1 - (1 - r_squared) * (nrow(rows) - 1) / fit$df.residual, sigma = s$sigma,
      f_statistic = overall$statistic, f_p_value = overall$p_value, aic = AIC(fit) + jacobian,
      bic = BIC(fit) + jacobian, loo_rmse = sqrt(weighted.mean(left_out^2, rows$weight))),
    anova = data.frame(term = rownames(sequential), df = sequential$Df, sum_sq = sequential$`Sum Sq`,
      statistic = sequential$`F value`, p_value = sequential$`Pr(>F)`),
    terms = data.frame(term = rownames(classical), df = classical$Df, sum_sq = classical$`Sum Sq`,
      statistic = typed, p_value = pf(typed, classical$Df, df, lower.tail = FALSE)),
    nested = if (is.null(case$within)) NULL else if (kind == "classical") {
      nested <- anova(refit(case$within), fit)
      test(nested$F[2], nested$`Pr(>F)`[2], nested$Df[2])
    } else wald(setdiff(colnames(V), names(coef(refit(case$within))))),
    tests = list(
      reset = test(reset$F[2], reset$`Pr(>F)`[2], reset$Df[2]),
      shapiro_wilk = test(shapiro$statistic, shapiro$p.value),
      jarque_bera = test(jb, pchisq(jb, 2, lower.tail = FALSE), 2),
      breusch_pagan = test(koenker$statistic, koenker$p.value, koenker$parameter[[1]]),
      durbin_watson = test(watson$statistic, watson$p.value),
      breusch_godfrey = test(godfrey$statistic, godfrey$p.value, 1)),
    vif = as.list(unname(vifs)),
    influential = list(row = as.integer(rownames(rows)[worst]), leverage = unname(hatvalues(fit)[worst]),
      cooks_distance = unname(cooks.distance(fit)[worst]), studentised_residual = unname(rstudent(fit)[worst])),
    prediction = list(fit = back(centre), conf_low = back(centre - margin[1]), conf_high = back(centre + margin[1]),
      pred_low = back(centre - margin[2]), pred_high = back(centre + margin[2]))
  )
}

values <- suppressWarnings(lapply(cases, reference))
lines <- paste0(' "', names(values), '": ', sapply(values, toJSON, auto_unbox = TRUE, digits = I(15), null = "null"))
writeLines(c("{", paste(lines, collapse = ",\n"), "}"), "values.json")
