#include <exception>
#include <new>

#include "cli/console.hpp"
#include "cli/parser.hpp"
#include "grundy/error.hpp"

namespace {

enum ExitStatus { answered = 0, differs = 1, bad_input = 2, limit_reached = 3, interrupted = 130 };

int fail(const char* message, ExitStatus status) {
    // A signal that ends a read shows up as that read's failure.
    const bool stopped = grundy::cli::stop_requested() && status != limit_reached;
    grundy::cli::print_error(stopped ? "interrupted" : message);
    return stopped ? interrupted : status;
}

}  // namespace

int main(int argc, char** argv) {
    namespace cli = grundy::cli;
    cli::catch_stop_signals();
    try {
        const auto invocation = cli::parse_command_line({argv + 1, argv + argc});
        const int status = invocation ? invocation->command->run(invocation->arguments) : answered;
        cli::clear_progress();
        cli::flush_output();
        return status;
    } catch (const grundy::InputError& error) {
        return fail(error.what(), bad_input);
    } catch (const grundy::LimitError& error) {
        return fail(error.what(), limit_reached);
    } catch (const grundy::Interrupted& error) {
        return fail(error.what(), interrupted);
    } catch (const std::bad_alloc&) {
        return fail("the machine ran out of memory before the answer", limit_reached);
    } catch (const std::exception& error) {
        return fail(error.what(), differs);
    }
}
