// What the check of a link adds to the analysis of one build.

#ifndef THINICE_ENGINE_ATLINK_H
#define THINICE_ENGINE_ATLINK_H

#include "Command/Command.h"
#include "Finding/Request.h"
#include "Judge/Verdict.h"

namespace thinice {

struct Evidence;
struct LinkProbeRequest;
struct ProbeRequest;
class Relevance;

/// Probes a module of a link, with the options of a file that is in it. The
/// report's answer is the evidence.
Report analyseLink(const Command &Compile, const AnalysisRequest &Request,
                   const Build &TheBuild, const LinkProbeRequest &Asked);

/// The verdicts that the request's outcomes lead to, and that the link can
/// change. \p BeforeLink is what the compiler's own pipeline shows.
std::vector<Verdict> judgeLink(const ProbeRequest &Probe,
                               const Evidence &BeforeLink,
                               const Relevance &Scope);

} // namespace thinice

#endif
