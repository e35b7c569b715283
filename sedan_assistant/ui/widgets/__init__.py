"""Controls that know no rule."""
