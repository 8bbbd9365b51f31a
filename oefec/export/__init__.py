"""A curve's k * P as C for a small machine. The templates are in oefec/templates/c/."""
