/* The HTML report: see docs/html.md. */
#ifndef PP_HTML_H
#define PP_HTML_H

#include "report/model/report.h"

/* --html: a folder of pages. */
pp_path_output pp_write_html;

/* --html-file: the same pages, and all they need, in one file. */
pp_stream_output pp_write_html_file;

#endif
