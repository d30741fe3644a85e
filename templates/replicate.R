# Refits a reportgen report's models with R's own functions, and exits with 1 if any figure differs.
#
#   Rscript THIS_FILE DATA.csv
#
# DATA.csv is a plain comma-separated file, such as the one that `--format data` writes.
# Robust and clustered errors need the sandwich package.

report <- REPORT_AS_LIST

tolerance <- 1e-6
path <- commandArgs(trailingOnly = TRUE)
if (length(path) != 1) stop("give the data file: Rscript THIS_FILE DATA.csv", call. = FALSE)
invisible(suppressWarnings(if (!l10n_info()$`UTF-8`) Sys.setlocale("LC_CTYPE", "C.UTF-8")))

# ---- Reading
unreadable <- function(reason) {
  if (inherits(reason, "condition")) reason <- conditionMessage(reason)
  message("Can't read ", path, ": ", reason, ".\nThis script reads only plain CSV. ",
          "Give it the file that `reportgen run CONFIG --format data` writes.")
  quit(status = 1)
}
# A warning here means that rows or characters were lost.
reading <- function(steps) invisible(tryCatch(steps, error = unreadable, warning = unreadable))

reading({
  lines <- readLines(path, encoding = "UTF-8", warn = FALSE)
  if (!length(lines)) stop("it is empty")
  if (!all(validUTF8(lines))) stop("it is not UTF-8 text")
  lines[1] <- sub("^\ufeff", "", lines[1])
  raw <- read.csv(text = lines, header = FALSE, colClasses = "character", na.strings = NULL, encoding = "UTF-8")
  is_clean <- startsWith(lines[1], '"",')
  raw[] <- lapply(raw, function(cells) trimws(if (is_clean) sub("^'", "", cells) else cells))
  header <- unlist(raw[1, ])
  raw <- raw[-1, , drop = FALSE]
  raw <- raw[rowSums(raw != "") > 0, , drop = FALSE]
})

cells_of <- function(name) {
  place <- match(name, header)
  if (is.na(place)) place <- match(tolower(name), tolower(header))
  if (is.na(place)) unreadable(paste("it has no column", name))
  raw[[place]]
}

# A word such as NA or #DIV/0! means "no value". Any other cell with a digit is a value that R misread.
all_read <- function(values, cells, column) {
  lost <- cells[is.na(values) & grepl("^[^#]*[0-9]", cells)]
  if (length(lost)) unreadable(sprintf('%s has "%s", which is not a plain %s', column$name, lost[1], column$type))
  values
}

# How far a time such as 2024-03-01 09:00:00+08:00 is ahead of UTC.
offset_seconds <- function(cells) {
  zone <- ifelse(grepl(":.*[-+][0-9]{2}:[0-9]{2}$", cells), substring(cells, nchar(cells) - 5), "+00:00")
  as.numeric(paste0(substr(zone, 1, 1), 1)) * (60 * as.numeric(substr(zone, 2, 3)) + as.numeric(substr(zone, 5, 6))) * 60
}

read_column <- function(column) {
  cells <- cells_of(column$name)
  cells[cells %in% c("", report$missing)] <- NA
  if (column$type == "category") {
    listed <- match(tolower(cells), tolower(column$levels))
    respell <- !is.na(listed) & !(cells %in% column$levels)
    cells[respell] <- column$levels[listed[respell]]
    return(cells)
  }
  if (column$type == "date") {
    moments <- ifelse(nchar(cells) == 10, paste(cells, "00:00:00"), sub("T", " ", cells))
    seconds <- as.numeric(as.POSIXct(moments, tz = "UTC", format = "%Y-%m-%d %H:%M:%OS"))
    return(all_read((seconds - offset_seconds(cells)) / 86400, cells, column))
  }
  values <- all_read(suppressWarnings(as.numeric(cells)), cells, column)
  replace(values, values %in% suppressWarnings(as.numeric(report$missing)), NA)
}

names(report$columns) <- sapply(report$columns, `[[`, "alias")
d <- reading(as.data.frame(lapply(report$columns, read_column), stringsAsFactors = FALSE))
numbers <- if (is_clean) raw[[1]] else as.character(seq_len(nrow(d)))
ids <- if (is.null(report$id_column)) numbers else ifelse(cells_of(report$id_column) == "", numbers, cells_of(report$id_column))

# ---- Choosing rows
among <- function(x, values) ifelse(is.na(x), NA, x %in% values)
# The sign of x - y, for whole numbers that are too long for a double.
whole_sign <- function(x, y) {
  digits <- function(n) paste0(strrep("0", 120 - nchar(sub("^-", "", n))), sub("^-", "", n))
  rough <- sign(as.numeric(x) - as.numeric(y))
  ifelse(rough == 0 & !grepl(".", y, fixed = TRUE), sign(as.numeric(y)) * ((digits(x) > digits(y)) - (digits(x) < digits(y))), rough)
}
holds <- function(condition) eval(condition, d) %in% TRUE
keep <- complete.cases(d[report$needed]) & !(ids %in% report$exclude)
if (!is.null(report$group)) {
  column <- report$columns[[report$group$column]]
  cells <- if (column$type == "category") d[[column$alias]] else cells_of(column$name)
  keep <- keep & replace(cells, is.na(cells), "") == report$group$value
}
if (!is.null(report[["where"]])) keep <- keep & holds(report[["where"]])
if (!is.null(report$holdout_where)) keep <- keep & !holds(report$holdout_where)
if (!any(keep)) unreadable("it has none of the rows that the report used")
d$weight <- if (is.null(report$weights)) 1 else d[[report$weights]]
d <- d[keep & d$weight > 0, , drop = FALSE]

d$series <- if (is.null(report$panel)) 1 else d[[report$panel]]
if (!is.null(report$order_by)) {
  d$time <- d[[report$order_by]]
  if (is.character(d$time)) {
    listed <- unique(unlist(report$columns[[report$order_by]][c("levels", "order")]))
    padded <- gsub("0*([0-9]{12})", "\\1", gsub("([0-9]+)", "000000000000\\1", d$time))
    d$time <- if (is.null(listed)) rank(padded, ties.method = "min") else match(d$time, listed)
  }
  if (!is.null(report$holdout_last)) d <- d[d$time < min(tail(sort(unique(d$time)), report$holdout_last)), ]
  d <- d[order(d$series, d$time, method = "radix"), ]
}

as_category <- function(values, alias) {
  if (is.factor(values)) return(values)
  listed <- report$columns[[alias]]$order
  values <- factor(values, if (is.null(listed)) sort(unique(values), method = "radix") else intersect(listed, values))
  reference <- report$columns[[alias]]$reference
  if (is.null(reference)) values else relevel(values, reference)
}
for (column in report$columns) {
  if (column$type == "category" && column$alias %in% report$needed) {
    d[[column$alias]] <- as_category(d[[column$alias]], column$alias)
  }
}

# ---- Refitting
refit <- function(model) {
  fit <- lm(eval(model$formula), d, weights = weight, tol = 1e-11)
  response <- model.response(model.frame(fit))
  found <- list(
    estimates = coef(fit), n = nobs(fit), df_residual = fit$df.residual,
    r_squared = 1 - deviance(fit) / sum(d$weight * (response - weighted.mean(response, d$weight))^2))
  if (model$exact) return(found)

  solo <- hatvalues(fit) > 1 - 1e-10
  df <- if (!is.null(report$cluster)) length(unique(d[[report$cluster]])) - 1 else fit$df.residual
  covariance <- eval(report$covariance)
  errors <- replace(coef(fit), !is.na(coef(fit)), sqrt(abs(diag(covariance))))
  e <- weighted.residuals(fit)[!solo]
  predictors <- model.matrix(fit)[!solo, , drop = FALSE]
  in_series <- d$series[!solo][-1] == head(d$series[!solo], -1)
  c(found, list(
    std_errors = errors, p_values = 2 * pt(-abs(coef(fit) / errors), df), sigma = sigma(fit),
    sum_sq = head(suppressWarnings(anova(fit))$`Sum Sq`, -1), aic = AIC(fit), bic = BIC(fit),
    shapiro_wilk = if (length(e) %in% 3:5000) shapiro.test(e / sigma(fit))$statistic,
    breusch_pagan = length(e) * summary(lm(e^2 ~ predictors, tol = 1e-11))$r.squared,
    durbin_watson = sum(diff(e)[in_series]^2) / sum(e^2)))
}

# ---- Comparing
differences <- 0
for (model in report$models) {
  found <- refit(model)
  for (name in intersect(names(model$reported), names(found))) {
    reported <- model$reported[[name]]
    mine <- unname(found[[name]])
    # A figure near zero is judged against the size of its kind, and a p-value on the log scale.
    slack <- switch(name,
      estimates = if (model$exact) 1e-3 * max(abs(reported), na.rm = TRUE) else pmax(found$std_errors, 0, na.rm = TRUE),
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
