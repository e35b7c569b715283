"""The second front end: web pages for phones at the table. Nothing here is imported until phones are turned on."""
