/* The profile in other tools' formats: see docs/exports.md. Each needs a report that has a profile. */
#ifndef PP_EXPORT_PROFILE_H
#define PP_EXPORT_PROFILE_H

#include "report/model/profile/profile.h"
#include "report/model/report.h"

pp_stream_output pp_write_pprof;
pp_stream_output pp_write_callgrind;
pp_stream_output pp_write_folded;
pp_stream_output pp_write_speedscope;
pp_stream_output pp_write_ghc_json;
pp_stream_output pp_write_dot;
pp_stream_output pp_write_hp;
pp_stream_output pp_write_trace;

#endif
