// grundy-mpi survey: rank 0 runs an ordinary survey with one worker for each rank. Worker 0 computes
// its games itself, and worker r sends each of its games to rank r and waits for the result.
#include "survey/survey.hpp"

#include <mpi.h>

#include <chrono>
#include <thread>

#include "cli/survey_command.hpp"
#include "core/fail.hpp"

namespace grundy::cli {

namespace {

enum Tag { game_tag, stop_tag, record_tag, limit_tag, error_tag };

struct Message {
    int tag;
    std::string text;
};

void send(int rank, Tag tag, const std::string& text) {
    MPI_Send(text.data(), static_cast<int>(text.size()), MPI_CHAR, rank, tag, MPI_COMM_WORLD);
}

// MPI_Recv would keep a core busy while it waits, and could not be stopped.
Message receive(int rank, const Limits& limits) {
    MPI_Status status;
    for (int arrived = 0; MPI_Iprobe(rank, MPI_ANY_TAG, MPI_COMM_WORLD, &arrived, &status), arrived == 0;) {
        if (limits.should_stop()) throw Interrupted();
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    int size = 0;
    MPI_Get_count(&status, MPI_CHAR, &size);
    std::string text(size, '\0');
    MPI_Recv(text.data(), size, MPI_CHAR, rank, status.MPI_TAG, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    return {status.MPI_TAG, text};
}

void serve(const SurveyOptions& options, const Limits& limits) {
    for (Message request = receive(0, limits); request.tag == game_tag; request = receive(0, limits)) {
        try {
            send(0, record_tag, to_line(detail::survey_game(request.text, options, limits)));
        } catch (const LimitError& error) {
            send(0, limit_tag, error.what());
        } catch (const InputError& error) {
            send(0, error_tag, error.what());
        }
    }
}

detail::SurveyRecord ask(int rank, const std::string& game, const Limits& limits) {
    send(rank, game_tag, game);
    const Message reply = receive(rank, limits);
    if (reply.tag == limit_tag) throw LimitError(reply.text);
    if (reply.tag == error_tag) throw InputError(reply.text);
    return detail::from_line(reply.text).value();
}

// A rank that throws exits without MPI_Finalize, and mpirun then ends the others.
int run_on_ranks(const Arguments& arguments) {
    const SurveyOptions options = survey_options(arguments);
    Limits own = arguments.limits();
    if (own.threads == 0) own.threads = 1;
    int provided = 0;
    int rank = 0;
    int ranks = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_MULTIPLE, &provided);
    if (provided < MPI_THREAD_MULTIPLE)
        detail::fail_limit("this MPI library does not support MPI_THREAD_MULTIPLE");
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);

    if (rank == 0) {
        Limits all = own;
        all.threads = ranks;
        print_survey(detail::run_survey(arguments.words("CODES"), options, all,
                                        [&](unsigned worker, const std::string& game, const Limits& share) {
                                            if (worker != 0)
                                                return ask(static_cast<int>(worker), game, share);
                                            return detail::survey_game(game, options,
                                                                       {.threads = own.threads,
                                                                        .memory = own.memory,
                                                                        .should_stop = share.should_stop});
                                        }),
                     arguments);
        for (int other = 1; other < ranks; ++other) send(other, stop_tag, "");
    } else {
        serve(options, {.threads = own.threads, .memory = own.memory, .should_stop = own.should_stop});
    }
    MPI_Finalize();
    return 0;
}

const Registration mpi_survey_command(survey_command(run_on_ranks));

}  // namespace

}  // namespace grundy::cli
