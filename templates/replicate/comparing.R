# ---- Comparing
differences <- 0
for (model in report$models) {
  found <- if (is.null(model[["family"]])) refit(model) else refit_with_link(model)
  for (name in intersect(names(model$reported), names(found))) {
    reported <- model$reported[[name]]
    mine <- unname(found[[name]])
    # A figure near zero is judged against the size of its kind, and a p-value on the log scale.
    slack <- switch(name,
      estimates = if (model$exact) 1e-3 * max(abs(reported), na.rm = TRUE) else if (only_estimates) 0 else pmax(found$std_errors, 0, na.rm = TRUE),
      sum_sq = found$sigma^2, p_values = reported * abs(log(reported + 1e-300)) + 1e-290, r_squared = 1e-3, 0)
    agree <- length(mine) == length(reported) &&
      isTRUE(all(abs(mine - reported) <= tolerance * (abs(reported) + slack) | is.na(reported))) &&
      (name != "estimates" || all(is.na(mine) == is.na(reported)))
    if (!agree) {
      differences <- differences + 1
      cat(sprintf("%s, %s: the report has %s; R has %s\n", model$name, name, toString(signif(reported, 9)), toString(signif(mine, 9))))
    }
  }
}
cat(if (differences) "R disagrees with" else "R agrees with", "report", report$id, "on", length(report$models), "model(s).\n")
quit(status = as.integer(differences > 0))
