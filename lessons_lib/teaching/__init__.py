"""What the `pca-course` command does."""
