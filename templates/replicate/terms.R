# ---- What formulas and filters may call
among <- function(x, values) ifelse(is.na(x), NA, x %in% values)
# The sign of x - y, for whole numbers that are too long for a double.
whole_sign <- function(x, y) {
  digits <- function(n) paste0(strrep("0", 120 - nchar(sub("^-", "", n))), sub("^-", "", n))
  rough <- sign(as.numeric(x) - as.numeric(y))
  ifelse(rough == 0 & !grepl(".", y, fixed = TRUE), sign(as.numeric(y)) * ((digits(x) > digits(y)) - (digits(x) < digits(y))), rough)
}

as_category <- function(values, alias) {
  column <- report$columns[[alias]]
  if (!is.factor(values)) {
    listed <- column$order
    values <- factor(values, if (is.null(listed)) sort(unique(values), method = "radix") else union(listed, values))
  }
  values <- droplevels(values)
  if (isTRUE(column$reference %in% levels(values))) relevel(values, column$reference) else values
}

as_moment <- function(days) as.POSIXlt(round(days * 86400, 3), tz = "UTC", origin = "1970-01-01")

waves <- function(x, period, pairs) {
  angles <- 2 * pi * outer(x %% period / period, rep(seq_len(pairs), each = 2))
  values <- ifelse(col(angles) %% 2 == 1, sin(angles), cos(angles))
  replace(values, abs(values) < 1e-9, 0)
}

# These two need all of d, in order.
earlier <- function(x, n) {
  key <- function(period) ifelse(is.na(d$series) | is.na(period), NA, sprintf("%d %.0f", match(d$series, d$series), period + 0))
  x[match(key(d$period - n), key(d$period), incomparables = NA)]
}

stock <- function(x, rate) {
  placed <- !is.na(d$series) & !is.na(d$period)
  total <- replace(x, is.na(x), 0)
  kept <- c(0, ifelse(d$series[-1] == head(d$series, -1), rate^diff(d$period), 0))
  for (i in which(placed & kept > 0)) total[i] <- total[i] + kept[i] * total[i - 1]
  replace(total, !placed, NA)
}
