#pragma once

#include "bridge.h"

namespace conductor
{

// While one lives, a fatal fault on its thread is blamed on `file`.
class WorkingOn
{
public:
    explicit WorkingOn(Text file);
    ~WorkingOn();

    WorkingOn(const WorkingOn&) = delete;
    WorkingOn& operator=(const WorkingOn&) = delete;
};

} // namespace conductor
