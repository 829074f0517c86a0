/* The files that embed.cmake builds into the program, each as a string. */
#ifndef PP_HTML_ASSETS_H
#define PP_HTML_ASSETS_H

extern const char pp_asset_style[];
extern const char pp_asset_script[];
extern const char pp_asset_licences[]; /* plain text */

extern const char pp_asset_page[]; /* has {{fields}} */
extern const char pp_asset_source_tools[];
extern const char pp_asset_tree_tools[];
extern const char pp_asset_narrowing_tools[];
extern const char pp_asset_flame[];

#endif
