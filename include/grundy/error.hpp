#pragma once

#include <stdexcept>
#include <string>

namespace grundy {

/// The base of all that the library throws. `what()` names the place and the cause.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A game, position, number or file is not valid. The command line exits with 2.
class InputError : public Error {
public:
    using Error::Error;
};

/// A limit of time, memory, disk or size came before the answer. The command line exits with 3.
class LimitError : public Error {
public:
    using Error::Error;
};

/// `Limits::should_stop` asked for a stop. The command line exits with 130.
class Interrupted : public Error {
public:
    Interrupted() : Error("interrupted") {}
};

}  // namespace grundy
