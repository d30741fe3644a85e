# ---- Refitting
# How the fitted values change with an estimated threshold or rate.
slope_in <- function(setting, fit, coefficients) {
  at <- function(alias) {
    rows <- replace(d, setting$alias, d[alias])
    model.matrix(terms(fit), model.frame(terms(fit), rows, na.action = na.pass, drop.unused.levels = TRUE))
  }
  (at(setting$higher) - at(setting$lower)) %*% replace(coefficients, is.na(coefficients), 0) / setting$width
}

# A fit of the model's columns after absorbing, with one more column for each estimated setting.
# Those further columns only widen the errors.
extended <- function(plain, target, model) {
  absorbed <- if (length(model$absorbed)) absorber(model$absorbed)
  within <- function(columns) {
    if (is.null(absorbed)) return(columns)
    left <- absorbed$within(columns)
    left * rep(colSums(left^2) > 1e-20 * colSums(scale(columns, scale = FALSE)^2), each = nrow(left))
  }
  x <- within(model.matrix(plain))
  if (!is.null(absorbed)) x[, 1] <- 1
  y <- within(cbind(target))[, 1]
  fit <- lm(y ~ 0 + x, weights = d$weight, tol = 1e-11)
  if (length(model$estimated)) {
    slopes <- within(sapply(model$estimated, slope_in, plain, coef(fit)))
    without <- fit
    fit <- lm(y ~ 0 + x + slopes, weights = d$weight, tol = 1e-11)
    fit[c("residuals", "fitted.values")] <- without[c("residuals", "fitted.values")]
    fit$coefficients[seq_len(ncol(x))] <- coef(without)
  }
  fit$assign <- c(plain$assign, rep(NA, length(model$estimated)))
  if (is.null(absorbed)) return(fit)
  fit$df.residual <- fit$df.residual - absorbed$rank + 1
  fit$absorbed <- absorbed
  structure(fit, class = c("absorbed", "lm"))
}

# Where a few rows or clusters carry a coefficient, it has as few degrees of freedom.
own_df <- function(fit, solo, clusters, most) {
  kept <- fit$qr$pivot[seq_len(fit$rank)]
  shares <- (qr.Q(fit$qr)[, seq_len(fit$rank)] %*% t(solve(qr.R(fit$qr)[seq_len(fit$rank), seq_len(fit$rank)])))^2
  carried <- if (length(clusters)) rowsum(shares[!solo, , drop = FALSE], clusters[[1]][!solo]) else shares[!solo, , drop = FALSE]
  replace(coef(fit), kept, pmin(pmax(colSums(shares)^2 / colSums(carried^2), 1), most))
}

refit <- function(model) {
  fit <- lm(eval(model$formula), d, weights = weight, tol = 1e-11)
  target <- model.response(model.frame(fit)) - if (is.null(fit$offset)) 0 else fit$offset
  listed <- which(fit$assign > 0 | !length(model$absorbed))
  if (length(model$absorbed) || length(model$estimated)) fit <- extended(fit, target, model)
  found <- list(
    estimates = coef(fit)[listed],
    r_squared = 1 - deviance(fit) / sum(d$weight * (target - weighted.mean(target, d$weight))^2))
  if (only_estimates) return(found)
  found <- c(found, list(n = nobs(fit), df_residual = fit$df.residual))
  if (model$exact) return(found)

  solo <- hatvalues(fit) > 1 - 1e-10
  clusters <- as.data.frame(lapply(d[model$cluster], as.character))
  df <- if (length(clusters)) cluster_count(fit, clusters) - 1 else fit$df.residual
  if (model$has_own_df) df <- own_df(fit, solo, clusters, df)[listed]
  covariance <- eval(model$covariance)
  errors <- replace(coef(fit), !is.na(coef(fit)), sqrt(abs(diag(covariance))))
  e <- weighted.residuals(fit)[!solo]
  predictors <- model.matrix(fit)[!solo, , drop = FALSE]
  in_series <- d$series[!solo][-1] == head(d$series[!solo], -1)
  sigma <- sqrt(deviance(fit) / fit$df.residual)
  owners <- fit$assign[fit$qr$pivot[seq_len(fit$rank)]]
  parameters <- nobs(fit) - fit$df.residual + 1
  c(found, list(
    std_errors = errors[listed], setting_errors = errors[is.na(fit$assign)],
    p_values = 2 * pt(-abs(coef(fit) / errors)[listed], df), sigma = sigma,
    sum_sq = tapply(fit$effects[seq_len(fit$rank)]^2, replace(owners, owners == 0, NA), sum),
    aic = 2 * parameters - 2 * c(logLik(fit)), bic = log(nobs(fit)) * parameters - 2 * c(logLik(fit)),
    shapiro_wilk = if (length(e) %in% 3:5000) shapiro.test(e / sigma)$statistic,
    breusch_pagan = length(e) * summary(lm(e^2 ~ predictors, tol = 1e-11))$r.squared,
    durbin_watson = sum(diff(e)[in_series]^2) / sum(e^2)))
}
