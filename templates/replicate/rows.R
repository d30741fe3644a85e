# ---- Preparing rows. Lags and stocks are worked out before any row is left out.
for (column in given) {
  values <- d[[column$alias]]
  d[[paste0(column$alias, "_blank")]] <- is.na(values)
  if (!is.null(column$fill)) d[[column$alias]] <- values <- replace(values, is.na(values), column$fill)
  if (column$type == "date") d[[paste0(column$alias, "_local")]] <- values + offset_seconds(cells_of(column$name)) / 86400
}

with_worked_out <- function(over_time) {
  for (column in Filter(function(column) identical(column$over_time, over_time), report$columns)) {
    values <- eval(column$value, d)
    d[[column$alias]] <- if (column$type == "category") values else as.numeric(values)
    if (column$type == "date") d[[paste0(column$alias, "_local")]] <- values
  }
  d
}
d <- with_worked_out(over_time = FALSE)

d$series <- if (is.null(report$panel)) 1 else d[[report$panel]]
if (!is.null(report$order_by)) {
  d$time <- d[[report$order_by]]
  if (!is.numeric(d$time)) d$time <- label_times(as.character(d$time), report$columns[[report$order_by]])
}
if (!is.null(report$group)) {
  column <- report$columns[[report$group$column]]
  values <- d[[column$alias]]
  d <- d[if (is.null(report$group$value)) is.na(values) else values %in% report$group$value, , drop = FALSE]
}
if (!is.null(report$order_by)) d <- d[order(d$series, d$time, method = "radix"), ]
if (!is.null(report$time_step)) d$period <- periods(if (report$time_step$is_local) d[[paste0(report$order_by, "_local")]] else d$time, report$time_step)
d <- with_worked_out(over_time = TRUE)

# ---- Choosing rows
holds <- function(condition) eval(condition, d) %in% TRUE
keep <- complete.cases(d[report$needed]) & !(d$id %in% report$exclude)
if (!is.null(report[["where"]])) keep <- keep & holds(report[["where"]])
if (!is.null(report$holdout_where)) keep <- keep & !holds(report$holdout_where)
if (!any(keep)) unreadable("it has none of the rows that the report used")
d$weight <- if (is.null(report$weights)) 1 else d[[report$weights]]
d <- d[keep & d$weight > 0, , drop = FALSE]
if (!is.null(report$holdout_last)) d <- d[d$time < min(tail(sort(unique(d$time)), report$holdout_last)), ]

# Counts too large to write out give the same estimates as weights do, but not the same errors.
only_estimates <- report$repeats_rows && sum(d$weight) > 1e7
if (only_estimates) message("The rows stand for too many to repeat, so only the estimates and R-squared are compared.")
if (report$repeats_rows && !only_estimates) {
  d <- d[rep(seq_len(nrow(d)), d$weight), , drop = FALSE]
  d$weight <- 1
}

# How far on each row is, for errors that look back. The closest two fitted rows are one step apart.
in_series <- d$series[-1] == head(d$series, -1)
least_gap <- if (is.null(d$period) || report$time_step$unit == "row") 0 else min(diff(d$period)[in_series], Inf)
d$step <- if (least_gap > 0 && least_gap < Inf) d$period / least_gap else seq_len(nrow(d))

for (column in report$columns) {
  if (column$type == "category" && column$alias %in% report$needed) {
    d[[column$alias]] <- as_category(d[[column$alias]], column$alias)
  }
}
