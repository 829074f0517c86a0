/* Questions to XML and HTML files. */
#include "tests/support/format.h"
#include "tests/support/support.h"

#include <libxml/HTMLparser.h>
#include <libxml/xpath.h>

xmlDoc *ppt_xml(const char *path)
{
    ppt_scratch();
    xmlDoc *document = xmlReadFile(path, NULL, XML_PARSE_NONET | XML_PARSE_HUGE);
    cr_assert_not_null(document, "%s is missing, or is not well-formed XML", path);
    return document;
}

xmlDoc *ppt_html(const char *path)
{
    ppt_scratch();
    /* libxml2 knows HTML 4 only, and would complain of each later element. */
    xmlDoc *document =
        htmlReadFile(path, "UTF-8", HTML_PARSE_NONET | HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING);
    cr_assert_not_null(document, "%s is missing or empty", path);
    return document;
}

static xmlXPathObject *evaluate(xmlDoc *document, const char *expression)
{
    xmlXPathObject *value = xmlXPathEval((const xmlChar *)expression, xmlXPathNewContext(document));
    cr_assert_not_null(value, "bad XPath: %s", expression);
    return value;
}

char *ppt_xpath(xmlDoc *document, const char *format, ...)
{
    return (char *)xmlXPathCastToString(evaluate(document, PPT_FORMATTED(format)));
}

double ppt_xpath_number(xmlDoc *document, const char *format, ...)
{
    return xmlXPathCastToNumber(evaluate(document, PPT_FORMATTED(format)));
}
