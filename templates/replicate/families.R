# ---- Families with a link
exactly <- glm.control(epsilon = 1e-13, maxit = 500)

# Firth's adjusted scores under a log link, for a family that brglm2 lacks.
firth_by_steps <- function(fit) {
  x <- model.matrix(fit)
  known <- if (is.null(fit$offset)) 0 else fit$offset
  linear <- log(fit$y + 0.5)
  repeat {
    mean <- exp(linear)
    w <- fit$prior.weights * mean^2 / fit$family$variance(mean)
    leverage <- hat(x * sqrt(w), intercept = FALSE)
    step <- lm.wfit(x, linear - known + fit$y / mean - 1 + leverage / (2 * w), w, tol = 1e-11)
    move <- step$fitted.values + known - linear
    linear <- linear + move / 2
    if (max(abs(move)) < 1e-10) break
  }
  deviance <- sum(fit$family$dev.resids(fit$y, mean, fit$prior.weights))
  aic <- fit$family$aic(fit$y, 1, mean, fit$prior.weights, deviance) + 2 * fit$rank
  modifyList(fit, list(coefficients = step$coefficients, linear.predictors = linear, deviance = deviance, aic = aic))
}

by_likelihood <- function(model, formula) {
  environment(formula) <- environment()
  family <- eval(model$family)
  if (!is.null(model$own_fit)) return(eval(model$own_fit))
  if (model$firth) return(glm(formula, family, d, weights = weight, method = brglm2::brglmFit, type = "AS_mean", epsilon = 1e-11, maxit = 2000))
  glm(formula, family, d, weights = weight, control = exactly)
}

# One step of reweighted least squares from `linear`. At the solution it has glm()'s covariance.
working_fit <- function(plain, outcome, linear, family, model, prior) {
  mean <- family$linkinv(linear)
  slope <- family$mu.eta(linear)
  d$weight <<- prior * slope^2 / family$variance(mean)
  target <- linear + (outcome - mean) / slope
  fit <- extended(plain, target - if (is.null(plain$offset)) 0 else plain$offset, model)
  fit$linear <- target - fit$residuals
  fit
}

refit_with_link <- function(model) {
  prior <- d$weight
  on.exit(d$weight <<- prior)
  formula <- eval(model$formula)
  plain <- lm(formula, d, weights = weight, tol = 1e-11)
  outcome <- model.response(model.frame(plain))
  listed <- which(plain$assign > 0 | !length(model$absorbed))
  if (length(model$absorbed)) {
    family <- eval(model$family)
    is_live <- Reduce(`&`, lapply(model$absorbed, function(term) ave(outcome, levels_of(term)) > 0))
    fit <- list(linear = family$linkfun(outcome + 0.1))
    repeat {
      linear <- ifelse(is_live, fit$linear, family$linkfun(weighted.mean(outcome, prior)) - 30)
      fit <- working_fit(plain, outcome, linear, family, model, prior)
      if (max(abs(fit$linear - linear)[is_live]) < 1e-9) break
    }
    found <- list(estimates = coef(fit)[listed], deviance = sum(family$dev.resids(outcome, family$linkinv(linear), prior)))
  } else {
    whole <- suppressWarnings(by_likelihood(model, formula))
    family <- family(whole)
    fit <- working_fit(plain, outcome, whole$linear.predictors, family, model, prior)
    found <- list(estimates = coef(whole), deviance = deviance(whole))
    found$theta <- whole$theta
    # R rounds a count that is not whole, or gives it no likelihood.
    counts <- as.numeric(eval(model$counts))
    if (all(abs(counts - round(counts)) < 1e-8)) {
      found$aic <- AIC(whole) + 2 * (length(model$estimated) + model$further_parameters)
    }
  }
  if (only_estimates || model$exact) return(found["estimates"])

  solo <- hatvalues(fit) > 1 - 1e-10
  clusters <- as.data.frame(lapply(d[model$cluster], as.character))
  is_known <- model$has_known_dispersion
  df <- if (length(clusters)) cluster_count(fit, clusters) - 1 else if (is_known) Inf else fit$df.residual
  if (model$has_own_df) df <- own_df(fit, solo, clusters, df)[listed]
  covariance <- eval(model$covariance)
  if (is_known && !model$is_robust) covariance <- suppressWarnings(summary.lm(fit))$cov.unscaled
  errors <- replace(coef(fit), !is.na(coef(fit)), sqrt(abs(diag(covariance))))[listed]
  c(found, list(n = nobs(fit), df_residual = fit$df.residual, std_errors = errors, p_values = 2 * pt(-abs(found$estimates / errors), df)))
}
