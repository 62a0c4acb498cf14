#include "Project/Runner.h"
#include "Engine/Analysis.h"
#include "Support/Wire.h"
#include <poll.h>

using namespace llvm;

namespace thinice {

/// Every parse and probe has a limit of its own; this is for one that sleeps.
static Clock::time_point deadlineOf(const Job &Work) {
  const Config &Settings = Work.Request.Settings;
  return deadlineFor((ParseLimit + Settings.Timeout) *
                     (Settings.Builds.size() + 2));
}

void Runner::run(ArrayRef<Job> Jobs,
                 function_ref<void(const Job &, Report)> Receive) const {
  struct Worker {
    const Job *Work;
    std::unique_ptr<Child> Process;
    Clock::time_point Deadline;
  };
  std::vector<Worker> Busy;
  size_t Done = 0;
  auto Complete = [&](const Job &Work, Report Result) {
    Receive(Work, std::move(Result));
    if (Progress)
      Progress(++Done, Jobs.size());
  };
  auto Start = [&](const Job &Work) {
    if (std::optional<Report> Known = Earlier.find(Work))
      return Complete(Work, std::move(*Known));
    auto Process = Child::start([&](raw_ostream &Out) {
      limitCpuTime(ParseLimit);
      wire::write(Out, Work.run());
    });
    if (!Process)
      return Complete(Work, reportFrom(Process.takeError()));
    Busy.push_back({&Work, std::move(*Process), deadlineOf(Work)});
  };

  if (Progress && !Jobs.empty())
    Progress(0, Jobs.size());
  for (const Job *Next = Jobs.begin(); Next != Jobs.end() || !Busy.empty();) {
    if (Next != Jobs.end() && Busy.size() < Parallelism) {
      Start(*Next++);
      continue;
    }
    std::vector<pollfd> Watches;
    Clock::time_point First = Clock::time_point::max();
    for (const Worker &Running : Busy) {
      Watches.push_back({Running.Process->descriptor(), POLLIN, 0});
      First = std::min(First, Running.Deadline);
    }
    poll(Watches.data(), Watches.size(), millisecondsUntil(First));
    for (auto [Running, Watch] : zip(Busy, Watches))
      if (Watch.revents ? !Running.Process->receive()
                        : Clock::now() >= Running.Deadline) {
        Report Result = reportFrom(Running.Process->finish());
        Running.Process.reset();
        Earlier.store(*Running.Work, Result);
        Complete(*Running.Work, std::move(Result));
      }
    erase_if(Busy, [](const Worker &Running) { return !Running.Process; });
  }
}

Report runAlone(const Job &Work) {
  Cache None("");
  Report Result;
  Runner{None}.run(Work,
                   [&](const Job &, Report Only) { Result = std::move(Only); });
  return Result;
}

} // namespace thinice
