// Names the file that the analyzer was working on when it faults.
#include "crash.h"

#include <algorithm>
#include <cstring>
#include <iterator>

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#define NOMINMAX
#include <windows.h>
#else
#include <signal.h>
#include <unistd.h>
#endif

namespace conductor
{
namespace
{

thread_local Text currentFile{};

// The heap may be corrupt and the stack all but gone, so this neither allocates nor locks.
void blameCurrentFile()
{
    char line[1024];
    size_t size = 0;
    for (std::string_view part : {
             std::string_view("error: Luau's type checker crashed on "),
             view(currentFile).substr(0, 900),
             std::string_view("\n"),
         })
    {
        std::memcpy(line + size, part.data(), part.size());
        size += part.size();
    }
#ifdef _WIN32
    DWORD written;
    WriteFile(GetStdHandle(STD_ERROR_HANDLE), line, DWORD(size), &written, nullptr);
    TerminateProcess(GetCurrentProcess(), 1);
#else
    [[maybe_unused]] ssize_t written = write(STDERR_FILENO, line, size);
    _exit(1);
#endif
}

#ifdef _WIN32

LONG WINAPI onFault(EXCEPTION_POINTERS* fault)
{
    // C++ exceptions pass through here too, and must go on.
    switch (fault->ExceptionRecord->ExceptionCode)
    {
    case EXCEPTION_ACCESS_VIOLATION:
    case EXCEPTION_ILLEGAL_INSTRUCTION:
    case EXCEPTION_INT_DIVIDE_BY_ZERO:
    case EXCEPTION_STACK_OVERFLOW:
        if (currentFile.data)
            blameCurrentFile();
    }
    return EXCEPTION_CONTINUE_SEARCH;
}

void install()
{
    AddVectoredExceptionHandler(/* first */ 1, onFault);
}

#else

constexpr int fatalSignals[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP};
struct sigaction earlierActions[std::size(fatalSignals)];

void onFault(int signal, siginfo_t* info, void* context)
{
    if (currentFile.data)
        blameCurrentFile();

    // Not the analyzer's fault. Rust's own handler, which explains its stack overflows, may want it.
    const struct sigaction& earlier =
        earlierActions[std::find(std::begin(fatalSignals), std::end(fatalSignals), signal) - fatalSignals];
    sigaction(signal, &earlier, nullptr);
    if (earlier.sa_flags & SA_SIGINFO)
        earlier.sa_sigaction(signal, info, context);
    raise(signal);
}

void install()
{
    struct sigaction action = {};
    action.sa_sigaction = onFault;
    // Rust gives each of its threads the second stack that a stack overflow's handler needs.
    action.sa_flags = SA_SIGINFO | SA_ONSTACK;
    sigemptyset(&action.sa_mask);
    for (size_t i = 0; i < std::size(fatalSignals); ++i)
        sigaction(fatalSignals[i], &action, &earlierActions[i]);
}

#endif

} // namespace

WorkingOn::WorkingOn(Text file)
{
    currentFile = file;
}

WorkingOn::~WorkingOn()
{
    currentFile = {};
}

extern "C" void conductor_name_file_on_crash() noexcept
{
    [[maybe_unused]] static const bool installed = (install(), true);
}

} // namespace conductor
