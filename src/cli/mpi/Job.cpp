#include "cli/mpi/Job.h"

#include <mpi.h>

#include <algorithm>
#include <chrono>
#include <thread>

namespace driftmap {
namespace {

/// MPI's own errors end the job, which is its default.
class WorldJob final : public MpiJob {
public:
    WorldJob() {
        int provided = 0;
        MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
        MPI_Comm_rank(MPI_COMM_WORLD, &m_rank);
        MPI_Comm_size(MPI_COMM_WORLD, &m_size);
        MPI_Comm machine = MPI_COMM_NULL;
        MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, m_rank, MPI_INFO_NULL, &machine);
        MPI_Comm_rank(machine, &m_rankHere);
        MPI_Comm_size(machine, &m_ranksHere);
        MPI_Comm_free(&machine);
    }

    int rank() const override { return m_rank; }
    int size() const override { return m_size; }
    int rankHere() const override { return m_rankHere; }
    int ranksHere() const override { return m_ranksHere; }

    /// The receiver says when it is ready, so that no send is under way when a failure unwinds.
    void send(int to, std::span<const std::byte> message) override {
        take(to, Ready);
        for (bool isFull = true; isFull; message = message.subspan(isFull ? longestPiece : 0)) {
            isFull = message.size() >= longestPiece;
            put(to, Piece, message.first(std::min(message.size(), longestPiece)));
        }
    }

    std::vector<std::byte> receive(int from) override {
        put(from, Ready, {});
        std::vector<std::byte> message = take(from, Piece);
        for (std::size_t last = message.size(); last == longestPiece;) {
            const std::vector<std::byte> piece = take(from, Piece);
            message.insert(message.end(), piece.begin(), piece.end());
            last = piece.size();
        }
        return message;
    }

    void checkOthers() override {
        MPI_Status status{};
        if (m_rank != 0 || !hasCome(MPI_ANY_SOURCE, Failure, status))
            return;
        const std::vector<std::byte> bytes = read(status);
        throw RankFailure{status.MPI_SOURCE,
                          static_cast<int>(bytes.front()),
                          {reinterpret_cast<const char*>(bytes.data()) + 1, bytes.size() - 1}};
    }

    [[noreturn]] void fail(int status, const std::string& message) override {
        const std::string all = static_cast<char>(status) + message;
        put(0, Failure, std::as_bytes(std::span(all)));
        for (;;)
            take(0, Failure); // which never comes, but asking keeps the message moving
    }

    void finish() override {
        for (int other = 1; m_rank == 0 && other < m_size; ++other)
            put(other, Done, {});
        if (m_rank != 0)
            take(0, Done);
        MPI_Finalize();
    }

private:
    enum Tag { Ready, Piece, Failure, Done };
    static constexpr std::size_t longestPiece = 1 << 30; // counts are of type int

    static void put(int to, Tag tag, std::span<const std::byte> bytes) {
        MPI_Send(bytes.data(), static_cast<int>(bytes.size()), MPI_BYTE, to, tag, MPI_COMM_WORLD);
    }

    static bool hasCome(int from, Tag tag, MPI_Status& status) {
        int found = 0;
        MPI_Iprobe(from, tag, MPI_COMM_WORLD, &found, &status);
        return found != 0;
    }

    static std::vector<std::byte> read(const MPI_Status& status) {
        int count = 0;
        MPI_Get_count(&status, MPI_BYTE, &count);
        std::vector<std::byte> bytes(count);
        MPI_Recv(bytes.data(), count, MPI_BYTE, status.MPI_SOURCE, status.MPI_TAG, MPI_COMM_WORLD,
                 MPI_STATUS_IGNORE);
        return bytes;
    }

    /// MPI's own waits spin, which would take a core from the ranks that still have work.
    std::vector<std::byte> take(int from, Tag tag) {
        MPI_Status status{};
        const auto began = std::chrono::steady_clock::now();
        while (!hasCome(from, tag, status)) {
            checkOthers();
            std::this_thread::sleep_for(std::min<std::chrono::nanoseconds>(
                (std::chrono::steady_clock::now() - began) / 16, std::chrono::milliseconds(20)));
        }
        return read(status);
    }

    int m_rank = 0;
    int m_size = 1;
    int m_rankHere = 0;
    int m_ranksHere = 1;
};

} // namespace

MpiJob* driftmapJoinMpi() {
    static WorldJob job;
    return &job;
}

} // namespace driftmap
