ORDER = $(ORDER) skipped.sh
