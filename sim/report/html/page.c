#include "sim/report/html/page.h"

#include "sim/report/html/markup.h"

static const char style[] =
    ":root { color-scheme: light dark; --line: #8884; }\n"
    "body { font: 15px/1.45 system-ui, sans-serif; max-width: 80em; margin: 2em auto; "
    "padding: 0 1em; }\n"
    "h2 { margin: 1.6em 0 .3em; } h3 { margin: .6em 0 .2em; font-size: 1em; }\n"
    "small, footer { color: light-dark(#5a6270, #a8b0bd); font-weight: normal; } footer { "
    "margin-top: 2em; }\n"
    ".scroll { overflow: auto; max-height: 36em; border: 1px solid var(--line); }\n"
    "table { border-collapse: collapse; font-variant-numeric: tabular-nums; width: 100%; }\n"
    "th, td { padding: .15em .6em; text-align: left; white-space: nowrap; }\n"
    "th { position: sticky; top: 0; background: Canvas; }\n"
    ".scroll tr { border-bottom: 1px solid var(--line); }\n"
    "svg { width: 100%; font-size: 12px; } svg text { fill: CanvasText; }\n"
    "svg line { stroke: var(--line); } svg polyline { fill: none; stroke: #888; }\n"
    "svg circle { fill: currentColor; fill-opacity: .75; }\n";

bool aic_page_begin(aic_output *page, const char *path, const char *title, aicsim_error *error) {
    if (!aic_output_open(page, path, error))
        return false;
    fputs("<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
          "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n",
          page->stream);
    aic_write_element(page->stream, "title", title);
    fprintf(page->stream, "\n<style>\n%s</style>\n</head>\n<body>\n", style);
    aic_write_element(page->stream, "h1", title);
    return true;
}

bool aic_page_end(aic_output *page, aicsim_error *error) {
    fprintf(page->stream, "<footer>aicsim %s</footer>\n</body>\n</html>\n", PACKAGE_VERSION);
    return aic_output_commit(page, error);
}
