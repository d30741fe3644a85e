"""The built-in report templates, styles and locales."""
