# ---- Counting time in periods
from_monday <- function(days) (floor(days + 1e-9) + 3) %% 7
date_of <- function(year, month, day) as.numeric(as.Date(ISOdate(year, month, day)))

# Halves, quarters, months, or ISO weeks.
in_parts <- function(years, parts, per_year) {
  fourth <- date_of(years, 1, 4)
  if (per_year < 53) years * per_year + parts else (fourth - from_monday(fourth) + 3) / 7 + parts
}

label_times <- function(labels, column) {
  listed <- unique(unlist(column[c("levels", "order")]))
  if (!is.null(listed)) return(match(labels, listed) - 1)
  distinct <- unique(na.omit(labels))
  parts <- do.call(rbind, lapply(regmatches(distinct, gregexpr("[0-9]+", distinct)), as.numeric))
  per_year <- if (ncol(parts) == 2 && min(parts[, 2]) >= 1) Find(function(n) n >= max(parts[, 2]), c(2, 4, 12, 53))
  times <- if (ncol(parts) == 1) parts[, 1]
    else if (!is.null(per_year)) in_parts(parts[, 1], parts[, 2], per_year)
    else order(do.call(order, as.data.frame(parts))) - 1
  times[match(labels, distinct)]
}

periods <- function(times, step) {
  if (step$unit == "row") return(seq_along(times) + 0 * times)
  if (!is.null(step$room)) {
    whole <- round(times * step$scale)
    years <- whole %/% step$room
    parts <- whole %% step$room
    times <- if (is.null(step$per_year)) date_of(years, parts %/% 100, parts %% 100) else in_parts(years, parts, step$per_year)
  }
  if (step$unit == "month") times <- 12 * (as_moment(times)$year - 70) + as_moment(times)$mon
  if (step$unit == "workday") {
    day <- from_monday(times)
    times <- (floor(times) - day + 3) / 7 * length(step$workdays) + findInterval(day, step$workdays, left.open = TRUE)
  }
  round((times - step$origin) / step$length)
}
