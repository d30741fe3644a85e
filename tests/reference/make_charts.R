# Writes what each chart of some models on simulated.csv should show to charts.json.
# Run in this folder: Rscript make_charts.R   (needs jsonlite)
library(jsonlite)

d <- read.csv("simulated.csv")
d <- d[d$t <= 45, ]
d <- d[order(d$t), ]

cases <- list(
  line = list(formula = "y ~ a"),
  log_line = list(formula = "log(y) ~ a"),
  several = list(formula = "y ~ a + b + g"),
  weighted = list(formula = "y ~ a + b", weights = TRUE)
)

# Local straight lines with tricube weights, over the nearest 60% of the rows.
trend <- function(x, y) {
  grid <- seq(quantile(x, 0.01), quantile(x, 0.99), length.out = 25)
  smooth <- loess(y ~ x, span = 0.6, degree = 1, surface = "direct")
  list(x = grid, y = unname(predict(smooth, data.frame(x = grid))))
}

reference <- function(case) {
  d$weight <- if (isTRUE(case$weights)) d$w else 1
  fit <- lm(as.formula(case$formula), d, weights = weight)
  back <- if (startsWith(case$formula, "log")) exp else identity
  f <- unname(fitted(fit))
  e <- unname(weighted.residuals(fit)) / mean(sqrt(d$weight))
  z <- unname(rstandard(fit))
  n <- length(z)
  shares <- ppoints(n)
  margin <- 1.96 * sqrt(shares * (1 - shares) / n) / dnorm(qnorm(shares))
  scores <- qr.resid(fit$qr, qnorm(rank(e) / (n + 1)))
  hat <- tcrossprod(qr.Q(fit$qr))
  beyond_fitting <- function(lag) {
    observed <- acf(scores, lag, demean = FALSE, plot = FALSE)$acf[lag + 1]
    (observed + sum(hat[row(hat) - col(hat) == lag]) / fit$df.residual) * n / (n - lag)
  }
  found <- list(
    case = case, fitted = f, predicted = back(f), residual = e, standardised = z,
    leverage = unname(hatvalues(fit)), cooks_distance = unname(cooks.distance(fit)),
    residual_trend = trend(f, e), spread_trend = trend(f, sqrt(abs(z))), trend_in_a = trend(d$a, e),
    quantiles = list(x = qnorm(shares), y = sort(z), low = qnorm(shares) - margin, high = qnorm(shares) + margin),
    autocorrelations = sapply(seq_len(n %/% 4), beyond_fitting),
    noise = qnorm(0.975) / sqrt(n - 1)
  )
  if (fit$rank == 2) {
    grid <- seq(min(d$a), max(d$a), length.out = 60)
    band <- back(unname(predict(fit, data.frame(a = grid), interval = "confidence")))
    found$line <- list(x = grid, y = band[, 1], low = band[, 2], high = band[, 3])
  }
  if (case$formula == "y ~ a + b + g") {
    scaled <- lm(scale(y) ~ scale(a) + scale(b) + g, d)
    found$standardised_coefficients <- lapply(c(a = 2, b = 3), function(i) unname(c(coef(scaled)[i], confint(scaled)[i, ])))
  }
  found
}

values <- lapply(cases, reference)
lines <- paste0(' "', names(values), '": ', sapply(values, toJSON, auto_unbox = TRUE, digits = I(12)))
writeLines(c("{", paste(lines, collapse = ",\n"), "}"), "charts.json")
