# ---- Absorbed categories, which may have too many levels for lm()
levels_of <- function(term) {
  parts <- lapply(term, function(part) { values <- eval(part, d); match(values, unique(values)) })
  cells <- do.call(paste, parts)
  match(cells, unique(cells))
}

# What the categories span: its rank, each row's leverage, and what it leaves of some columns.
absorber <- function(terms) {
  levels <- lapply(terms, levels_of)
  levels <- levels[order(-sapply(levels, max))]
  root <- sqrt(d$weight)
  each <- lapply(levels, function(own) Matrix::sparseMatrix(seq_along(own), own, x = root))
  all <- do.call(cbind, each)
  sizes <- Matrix::colSums(all^2)
  # The ridge makes the equations solvable, and repeating the step takes its bias away.
  equations <- Matrix::Cholesky(Matrix::crossprod(all) + Matrix::Diagonal(x = 1e-11 * sizes))
  within <- function(columns) {
    left <- columns * root
    for (step in 1:6) left <- left - as.matrix(all %*% Matrix::solve(equations, Matrix::crossprod(all, left)))
    left / root
  }
  share <- function(own) d$weight / ave(d$weight, own, FUN = sum)
  found <- list(levels = levels, within = within, rank = max(levels[[1]]), leverage = share(levels[[1]]))
  if (length(levels) == 1) return(found)

  others <- do.call(cbind, each[-1])
  means <- Matrix::crossprod(each[[1]], others) / sizes[seq_len(found$rank)]
  balanced <- Reduce(`+`, lapply(levels, share)) - (length(levels) - 1) * d$weight / sum(d$weight)
  if (ncol(others) > 2000) {
    linked <- sapply(levels[-1], function(own) max(own) - linked_sets(levels[[1]], own))
    return(modifyList(found, list(rank = found$rank + sum(linked), leverage = balanced)))
  }
  scale <- tail(sizes, ncol(others))^-0.5
  left <- Matrix::crossprod(others) - Matrix::crossprod(means, means * sizes[seq_len(found$rank)])
  parts <- eigen(as.matrix(left) * outer(scale, scale), symmetric = TRUE)
  kept <- parts$values > 1e-10
  basis <- scale * parts$vectors[, kept, drop = FALSE] %*% diag(parts$values[kept]^-0.5, sum(kept))
  for (j in seq_len(sum(kept))) {
    found$leverage <- found$leverage + as.numeric(others %*% basis[, j] - each[[1]] %*% (means %*% basis[, j]))^2
  }
  if (prod(dim(means)) > 2e7) found$leverage <- balanced  # as the report takes it
  modifyList(found, list(rank = found$rank + sum(kept)))
}

# Into how many sets the rows fall, where rows that share a level of either category are in one.
linked_sets <- function(first, second) {
  set <- first
  repeat {
    joined <- ave(ave(set, second, FUN = min), first, FUN = min)
    if (all(joined == set)) return(length(unique(set)))
    set <- joined
  }
}

# A fit to what the categories leave answers for the whole model.
hatvalues.absorbed <- function(model, ...) NextMethod() + model$absorbed$leverage - d$weight / sum(d$weight)
bread.absorbed <- function(x, ...) suppressWarnings(summary.lm(x))$cov.unscaled * nobs(x)
vcov.absorbed <- function(object, ...) suppressWarnings(NextMethod())

# As in fixest, rows alone in their level don't count, and nor do levels that lie within the clusters.
counted_rows <- function(fit) {
  Reduce(`&`, lapply(fit$absorbed$levels, function(own) tabulate(own)[own] > 1), rep(TRUE, nrow(d)))
}
absorbed_clustered <- function(fit, clusters) {
  is_nested <- function(own) any(sapply(clusters, function(one) !anyDuplicated(own[!duplicated(paste(own, one))])))
  free <- sum(vapply(Filter(Negate(is_nested), fit$absorbed$levels), function(own) sum(tabulate(own) > 1) - 1, 0))
  rows <- sum(counted_rows(fit))
  fewest <- cluster_count(fit, clusters)
  plain <- sandwich::vcovCL(fit, cluster = clusters, type = "HC0", cadjust = FALSE)
  plain * fewest / (fewest - 1) * (rows - 1) / (rows - fit$rank - free)
}
cluster_count <- function(fit, clusters) min(sapply(clusters, function(one) length(unique(one[counted_rows(fit)]))))
