"""What everything else is built from: errors, forms, manifests, files and workers."""
