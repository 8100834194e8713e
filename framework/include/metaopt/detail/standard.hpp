#pragma once

// Every header of the SDK reaches this one before any code. After #error the compiler would go on to hundreds of other
// errors, but a missing file ends it.
#if __cplusplus < 202002L
#include "metaopt needs C++20, so compile with -std=c++20"
#endif
