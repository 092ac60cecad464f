#pragma once

#include <gtest/gtest.h>

#include <cstdlib>

/// Skips a test that takes minutes, unless GRUNDY_LONG_TESTS is set (`scripts/test --long`).
#define GRUNDY_LONG_TEST() \
    if (std::getenv("GRUNDY_LONG_TESTS") == nullptr) GTEST_SKIP() << "run scripts/test --long"
