#include "sim/report/html/page.h"

#include "sim/report/html/markup.h"

static const char style[] =
    ":root { color-scheme: light dark; --line: #8884; }\n"
    "body { font: 15px/1.45 system-ui, sans-serif; max-width: 80em; margin: 2em auto; "
    "padding: 0 1em; }\n"
    "h2 { margin: 1.6em 0 .3em; } h3 { margin: .6em 0 .2em; font-size: 1em; }\n"
    "small, footer { color: #888; font-weight: normal; } footer { margin-top: 2em; }\n"
    ".row { display: grid; gap: .5em 2em; "
    "grid-template-columns: repeat(auto-fill, minmax(min(22em, 100%), 1fr)); }\n"
    ".scroll { overflow: auto; max-height: 36em; border: 1px solid var(--line); }\n"
    "table { border-collapse: collapse; font-variant-numeric: tabular-nums; width: 100%; }\n"
    "th, td { padding: .15em .6em; text-align: left; white-space: nowrap; }\n"
    "th { position: sticky; top: 0; background: Canvas; }\n"
    ".scroll tr { border-bottom: 1px solid var(--line); }\n"
    ".bars td:nth-child(2) { width: 100%; } .bars td:last-child { text-align: right; }\n"
    ".bars div { height: .9em; background: currentColor; }\n"
    ".legend span { margin-right: 1em; }\n"
    "svg { width: 100%; font-size: 12px; } svg text { fill: CanvasText; }\n"
    "svg line { stroke: var(--line); } svg polyline { fill: none; stroke: #888; }\n"
    "svg circle { fill: currentColor; fill-opacity: .75; } svg .ringed { stroke: CanvasText; }\n"
    ".s0 { color: #0072b2; } .s1 { color: #e69f00; } .s2 { color: #009e73; }\n"
    ".s3 { color: #cc79a7; } .s4 { color: #d55e00; } .s5 { color: #56b4e9; }\n"
    ".s6 { color: #b8a900; } .s7 { color: #888; }\n";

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
