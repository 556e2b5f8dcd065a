// How the processes of one job reach each other.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace driftmap {

/// For use by one thread. Messages between two ranks arrive in the order that they were sent.
class Link {
public:
    virtual ~Link() = default;

    virtual int rank() const = 0;
    virtual int size() const = 0;

    /// May wait until it is received.
    virtual void send(int to, std::span<const std::byte> message) = 0;
    virtual std::vector<std::byte> receive(int from) = 0;
};

} // namespace driftmap
