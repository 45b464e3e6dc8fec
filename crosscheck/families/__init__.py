"""Named kinds of random grid."""
