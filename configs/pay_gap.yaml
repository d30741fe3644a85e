title: Are women paid less for the same work?
purpose: The data is simulated.
data: ../data/payroll_simulated.csv
focus: gender
columns:
  salary: {unit: $}
  gender: {reference: man}
  experience: {unit: years}
models:
  like_for_like: log(salary) ~ gender + grade + experience
