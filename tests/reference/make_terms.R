# Writes panel.csv and terms.json: R's fits of the formula terms, on an unbalanced weekly panel
# with gaps, blanks and shuffled rows. Run it in this folder.
library(splines); library(sandwich)
set.seed(13)
d <- expand.grid(w = 0:69, store = sprintf("s%d", 1:8), stringsAsFactors = FALSE)
d <- d[runif(nrow(d)) > 0.12 & d$w < 30 + 6 * as.integer(factor(d$store)), ]
n <- nrow(d)
d <- transform(d, week = as.Date("2021-10-04") + 7 * w, x = round(rnorm(n, 20, 6), 2),
  z = round(rexp(n) + 0.2, 2), tv = round(rexp(n) * rbinom(n, 1, 0.6), 2), n = sample(1:9, n, TRUE),
  g = sample(c("a", "b", "c"), n, TRUE), region = ifelse(store %in% c("s1", "s2", "s3"), "north", ifelse(store < "s6", "east", "west")))
d$y <- round(50 + 0.1 * (d$x - 18)^2 + 2 * d$z + 3 * d$tv + as.integer(factor(d$store)) + sin(d$w / 8) + rnorm(n, 0, 1 + d$z), 2)
d$v <- replace(d$z, sample(n, 30), NA)
d <- d[sample(n), ]
write.csv(d[names(d) != "w"], "panel.csv", row.names = FALSE, na = "")

back <- function(v, k = 1) v[match(paste(d$store, d$w - k), paste(d$store, d$w))]
stock <- function(v, rate) sapply(seq_len(n), function(i) {
  earlier <- d$store == d$store[i] & d$w <= d$w[i]
  sum(v[earlier] * rate^(d$w[i] - d$w[earlier]))
})
part <- function(code) factor(as.integer(format(d$week, code)))
wave <- function(f, k) f(2 * pi * k * as.numeric(d$week) / 365.25)
d$x1 <- back(d$x); d$x4 <- back(d$x, 4); d$y1 <- back(d$y); d$v1 <- back(d$v); d$g1 <- back(d$g)
d$tv6 <- stock(d$tv, 0.6); d$root3 <- stock(sqrt(d$tv), 0.3); d$dlz1 <- back(log(d$z) - back(log(d$z)))

described <- function(fit, covariance = vcov(fit), keep = seq_along(coef(fit))) {
  list(estimate = unname(coef(fit)[keep]), std_error = unname(sqrt(diag(covariance))[keep]),
       n = nobs(fit), df_residual = fit$df.residual, sigma = sigma(fit), aic = AIC(fit))
}
case <- function(ours, fit, ..., config = setNames(list(), character())) c(list(formula = ours, config = config), described(fit, ...))
by_time <- function(fit, lags) {
  scores <- estfun(fit)
  near <- outer(d$store, d$store, "==") * pmax(1 - abs(outer(d$w, d$w, "-")) / (lags + 1), 0)
  sandwich(fit, meat. = t(scores) %*% near %*% scores / fit$df.residual)
}
# fixest leaves out of the small-sample factor the levels that lie within the clusters.
nested <- function(fit, cluster, counted) vcovCL(fit, cluster, type = "HC0") * (nobs(fit) - 1) / (nobs(fit) - counted)
plain <- lm(y ~ x + z, d)
both <- lm(y ~ x + z + factor(store) + factor(week), d)
weighted <- lm(y ~ x + z + factor(store) + factor(week) + g, d, weights = n)
long <- d[rep(seq_len(n), d$n), ]
counted <- lm(y ~ x + z + g, long)
frequency <- list(weights = list(frequency = "n"))
cases <- list(
  case("y ~ ns(x, df = 4) + ns(tv, 2)", lm(y ~ ns(x, df = 4) + ns(tv, 2), d)),
  case("y ~ ns(x, knots = c(15, 22), Boundary.knots = c(10, 30)):z", lm(y ~ ns(x, knots = c(15, 22), Boundary.knots = c(10, 30)):z, d)),
  case("y ~ ns(x, 3)", lm(y ~ ns(x, 3), d[d$g != "a", ]), config = list(where = "g != 'a'")),
  case("y ~ above(x, 18) + below(x, 15.5)", lm(y ~ pmax(x - 18, 0) + pmax(15.5 - x, 0), d)),
  case("y ~ pmax(z, tv, 1) + pmin(x, 20) + sin(x) + cos(2 * z)", lm(y ~ pmax(z, tv, 1) + pmin(x, 20) + sin(x) + cos(2 * z), d)),
  case("y ~ ifelse(g == 'b', x, z)", lm(y ~ ifelse(g == "b", x, z), d)),
  case("y ~ ifelse(x > 25, 'hot', ifelse(x < 15, 'cold', 'mild'))", lm(y ~ ifelse(x > 25, "hot", ifelse(x < 15, "cold", "mild")), d)),
  case("y ~ cut(x, c(-Inf, 15, 20.5, Inf)) + cut(z, 2)", lm(y ~ cut(x, c(-Inf, 15, 20.5, Inf)) + cut(z, 2), d)),
  case("y ~ cut(n, c(1, 3, 9), right = FALSE, include.lowest = TRUE)", lm(y ~ cut(n, c(1, 3, 9), right = FALSE, include.lowest = TRUE), d)),
  case("y ~ x + offset(2 * z)", lm(y ~ x + offset(2 * z), d)),
  case("y ~ month(week) + year(week)", lm(y ~ part("%m") + part("%Y"), d)),
  case("y ~ quarter(week) * z", lm(y ~ quarters(week) * z, d)),
  case("y ~ fourier(week, 365.25, 2)", lm(y ~ wave(sin, 1) + wave(cos, 1) + wave(sin, 2) + wave(cos, 2), d)),
  case("y ~ x + lag(x) + lag(x, 4)", lm(y ~ x + x1 + x4, d)),
  case("y ~ lag(y) + diff(x) + lag(g)", lm(y ~ y1 + I(x - x1) + g1, d)),
  case("diff(y) ~ lag(diff(log(z)))", lm(I(y - y1) ~ dlz1, d)),
  case("y ~ lag(v)", lm(y ~ v1, d)),
  case("y ~ lag(x) + adstock(tv, 0.6)", lm(y ~ x1 + tv6, d[d$g != "a", ]), config = list(where = "g != 'a'")),
  case("y ~ log1p(adstock(sqrt(tv), 0.3))", lm(y ~ log1p(root3), d)),
  case("y ~ real + before", lm(y ~ I(x / z) + back(x / z), d), config = list(derive = list(real = "x / z", before = "lag(real)"))),
  case("y ~ v", lm(y ~ replace(v, is.na(v), median(v, na.rm = TRUE)), d), config = list(columns = list(v = list(fill = "median")))),
  case("y ~ x + z", plain, by_time(plain, floor(4 * (n / 100)^(2 / 9))), config = list(errors = "hac")),
  case("y ~ x + z", plain, vcovCL(plain, d[c("store", "week")], type = "HC1"), config = list(errors = list(cluster = c("store", "week")))),
  case("y ~ x + z | store", lm(y ~ x + z + store, d), keep = 2:3),
  case("y ~ x + z | store + week", both, keep = 2:3),
  case("y ~ x + z | store + week + g", weighted, keep = 2:3, config = list(weights = "n")),
  case("y ~ x + z | region^month(week)", lm(y ~ x + z + interaction(region, part("%m"), drop = TRUE), d), keep = 2:3),
  case("y ~ x + z | store + g", fit <- lm(y ~ x + z + store + g, d), vcovHC(fit), 2:3, config = list(errors = "hc3")),
  case("y ~ x + z | store + g", fit, nested(fit, d$store, 2 + 3), 2:3, config = list(errors = list(cluster = "store"))),
  case("y ~ x + z | store + g", fit, nested(fit, d$region, 2 + 3), 2:3, config = list(errors = list(cluster = "region"))),
  case("y ~ x + z + g", counted, config = frequency),
  case("y ~ x + z + g", counted, vcovHC(counted), config = c(frequency, errors = "hc3")),
  case("y ~ ns(x, 3) | store", lm(y ~ ns(x, 3) + store, long), keep = 2:4, config = frequency))
cases <- lapply(cases, function(own) c(own[1:2], lapply(own[3:4], I), own[-(1:4)]))

last <- d$w >= sort(unique(d$w), decreasing = TRUE)[3]
ahead <- function(fit, rows) {
  rows <- rows[order(rows$store, rows$w), ]
  as.data.frame(cbind(predict(fit, rows, interval = "prediction"), predict(fit, rows, interval = "confidence")[, -1]), row.names = FALSE)
}
forecasts <- list(
  "y ~ ns(x, 3) + adstock(tv, 0.6) + offset(z) | store + g" = ahead(lm(y ~ ns(x, 3) + tv6 + offset(z) + store + g, d[!last, ]), d[last, ]),
  "y ~ lag(x) + fourier(week, 365.25, 1)" = {
    d$s <- wave(sin, 1); d$c <- wave(cos, 1)
    ahead(lm(y ~ x1 + s + c, d[!last, ]), d[last, ])
  })
forecasts <- lapply(forecasts, setNames, c("fit", "pred_low", "pred_high", "conf_low", "conf_high"))
jsonlite::write_json(list(cases = cases, forecasts = forecasts), "terms.json", digits = NA, auto_unbox = TRUE, dataframe = "columns", na = "null")
