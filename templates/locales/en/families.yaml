cautions.separated: "<b>{terms}</b> foretells the outcome of {count} rows without fail, so the usual estimate would be infinite. These are Firth's bias-reduced estimates: the direction is reliable, but the size is only a rough one. Check that it is not simply a record of the outcome."
comparison.loo_loss: leave-one-out loss
comparison.meaning.loo_loss: That is how unlikely each row's outcome seems when it is predicted from all the others.
