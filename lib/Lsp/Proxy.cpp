#include "Lsp/Proxy.h"
#include "Lsp/Framing.h"
#include "Lsp/Session.h"
#include "Support/Files.h"
#include "Support/Subprocess.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/Process.h"
#include <csignal>
#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace thinice {

/// How long clangd and the editor get to finish once the other has gone.
static constexpr std::chrono::seconds Grace(2);

static void complain(const Twine &Text) {
  errs() << "thinice-clangd: " << Text << '\n';
}

namespace {

/// One peer. Writing queues up, so that a slow reader blocks nothing.
class Channel {
public:
  Channel(int In, int Out) : In(In), Out(Out), Flags(fcntl(Out, F_GETFL)) {
    fcntl(Out, F_SETFL, Flags | O_NONBLOCK);
  }
  Channel(const Channel &) = delete;
  Channel &operator=(const Channel &) = delete;
  ~Channel() { fcntl(Out, F_SETFL, Flags); }

  bool hasEnded() const { return In < 0; }
  bool isDrained() const { return Queue.empty(); }
  pollfd reading() const { return {In, POLLIN, 0}; }
  pollfd writing() const { return {isDrained() ? -1 : Out, POLLOUT, 0}; }

  void receive(MessageReader::Handler OnMessage) {
    char Buffer[1 << 16];
    ssize_t Size = read(In, Buffer, sizeof Buffer);
    if (Size > 0)
      Reader.feed({Buffer, size_t(Size)}, OnMessage,
                  [](StringRef Why) { complain(Why); });
    else if (Size == 0 || (errno != EAGAIN && errno != EINTR))
      In = -1;
  }

  void send(StringRef Body) {
    Queue += frame(Body);
    flush();
  }

  void flush() {
    ssize_t Size = write(Out, Queue.data() + Written, Queue.size() - Written);
    bool Broken = Size < 0 && errno != EAGAIN && errno != EINTR;
    Written += std::max<ssize_t>(Size, 0);
    if (Broken || Written == Queue.size()) {
      Queue.clear();
      Written = 0;
    }
  }

  void hangUp() { close(std::exchange(Out, -1)); }

private:
  int In, Out, Flags;
  MessageReader Reader;
  std::string Queue;
  size_t Written = 0;
};

} // namespace

/// The value of one of clangd's options, however it is spelt.
static std::optional<std::string> optionValue(ArrayRef<std::string> Arguments,
                                              StringRef Name) {
  std::optional<std::string> Value;
  for (size_t Index = 0; Index < Arguments.size(); ++Index) {
    StringRef Word = Arguments[Index];
    if (!Word.starts_with("-") || !(Word = Word.ltrim('-')).consume_front(Name))
      continue;
    if (Word.consume_front("="))
      Value = Word.str();
    else if (Word.empty())
      Value = Index + 1 < Arguments.size() ? Arguments[Index + 1] : "";
  }
  return Value;
}

static std::optional<std::string>
chooseClangd(std::vector<std::string> &Arguments) {
  std::optional<std::string> Chosen = sys::Process::GetEnv("THINICE_CLANGD");
  erase_if(Arguments, [&](StringRef Word) {
    bool IsOurs = Word.consume_front("--clangd=");
    if (IsOurs)
      Chosen = Word.str();
    return IsOurs;
  });
  std::string Name = Chosen.value_or("clangd");
  if (StringRef(Name).contains('/'))
    return sys::fs::can_execute(Name) ? Chosen : std::nullopt;
  // This program may itself be on the PATH under that name.
  std::string Search = sys::Process::GetEnv("PATH").value_or("");
  for (StringRef Folder : split(Search, ':'))
    if (std::string Path = absolutePath(Name, Folder);
        sys::fs::can_execute(Path) &&
        realPath(Path) != realPath("/proc/self/exe"))
      return Path;
  return std::nullopt;
}

static ClangdSettings settingsFrom(std::vector<std::string> Arguments) {
  std::vector<std::string> Implied =
      splitWords(sys::Process::GetEnv("CLANGD_FLAGS").value_or(""));
  Arguments.insert(Arguments.begin(), Implied.begin(), Implied.end());
  ClangdSettings Settings;
  if (auto Folder = optionValue(Arguments, "compile-commands-dir");
      Folder && !Folder->empty())
    Settings.DatabaseFolder = absolutePath(*Folder);
  Settings.ReadsConfigFiles = !is_contained(
      {"0", "false"}, optionValue(Arguments, "enable-config").value_or(""));
  return Settings;
}

static void relay(Channel &Editor, Channel &Clangd, Workspace Project) {
  Session State(std::move(Project), [&](StringRef Body) { Editor.send(Body); });
  std::optional<Clock::time_point> Deadline;
  while (!(Clangd.hasEnded() && Editor.isDrained())) {
    if (!Deadline && (Editor.hasEnded() || Clangd.hasEnded()))
      Deadline = Clock::now() + Grace;
    if (Deadline && Clock::now() >= *Deadline)
      return;
    if (Editor.hasEnded() && Clangd.isDrained())
      Clangd.hangUp();
    int Timeout = millisecondsUntil(Deadline ? *Deadline : State.advance());
    pollfd Watches[] = {Clangd.reading(),
                        {State.descriptor(), POLLIN, 0},
                        Editor.reading(),
                        Editor.writing(),
                        Clangd.writing()};
    poll(Watches, std::size(Watches), Timeout);
    if (Watches[0].revents)
      Clangd.receive([&](StringRef Body) { State.fromClangd(Body); });
    // Edits first: a result that arrives together with one is stale.
    if (Watches[2].revents)
      Editor.receive([&](StringRef Body) {
        Clangd.send(Body);
        State.fromEditor(Body);
      });
    else if (Watches[1].revents)
      State.receive();
    if (Watches[3].revents)
      Editor.flush();
    if (Watches[4].revents)
      Clangd.flush();
  }
}

int runProxy(std::vector<std::string> Arguments, ArrayRef<SourceCheck> Checks) {
  std::optional<std::string> Program = chooseClangd(Arguments);
  if (!Program) {
    complain("clangd was not found; install it, or name one with "
             "--clangd=PROGRAM or THINICE_CLANGD");
    return 1;
  }
  Workspace Project{Checks, settingsFrom(Arguments)};
  Arguments.insert(Arguments.begin(), *Program);
  for (StringRef NoSession : {"version", "help", "help-hidden", "check"})
    if (optionValue(Arguments, NoSession))
      execute(Arguments);

  int To[2], From[2];
  pid_t Self = getpid();
  pid_t Server = pipe2(To, O_CLOEXEC) || pipe2(From, O_CLOEXEC) ? -1 : fork();
  if (Server < 0) {
    complain("cannot start clangd: " + sys::StrError());
    return 1;
  }
  if (Server == 0) {
    dieWithParent(Self);
    dup2(To[0], STDIN_FILENO);
    dup2(From[1], STDOUT_FILENO);
    execute(Arguments);
  }
  close(To[0]);
  close(From[1]);
  signal(SIGPIPE, SIG_IGN);

  Channel Editor(STDIN_FILENO, STDOUT_FILENO), Clangd(From[0], To[1]);
  relay(Editor, Clangd, std::move(Project));
  if (!Clangd.hasEnded())
    kill(Server, SIGKILL);
  int Status = 0;
  sys::RetryAfterSignal(-1, waitpid, Server, &Status, 0);
  if (WIFEXITED(Status))
    return WEXITSTATUS(Status);
  // Editors restart a server that has died, so this one goes with it.
  complain("clangd ended on signal " + Twine(WTERMSIG(Status)));
  return 128 + WTERMSIG(Status);
}

} // namespace thinice
