# Turns each line into a C string literal. Question marks are escaped because of trigraphs.
s/[\\"?]/\\&/g
s/.*/"&\\n"/
