# Refits a reportgen report's models with R's own functions, and exits with 1 if any figure differs.
#
#   Rscript THIS_FILE DATA.csv
#
# DATA.csv is a plain comma-separated file, such as the one that `--format data` writes.
# Robust and clustered errors need the sandwich package. Estimated thresholds and rates, and the
# values that fill blanks, are taken from the report.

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
  if (!nrow(raw)) stop("it has no rows")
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
given <- Filter(function(column) is.null(column$value), report$columns)
d <- reading(as.data.frame(lapply(given, read_column), stringsAsFactors = FALSE))
numbers <- if (is_clean) raw[[1]] else as.character(seq_len(nrow(d)))
d$id <- if (is.null(report$id_column)) numbers else ifelse(cells_of(report$id_column) == "", numbers, cells_of(report$id_column))
