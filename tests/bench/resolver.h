#pragma once

#include <QThread>

namespace batchfetch::bench {

/// A DNS server on 127.0.0.1, for a private network. It resolves any name to 127.0.0.1 after 100 ms. Names
/// that start with "gone" do not exist, and names that start with "silent" get no answer.
class Resolver : private QThread {
public:
    Resolver() { start(); }
    ~Resolver() override;
    Q_DISABLE_COPY_MOVE(Resolver)

private:
    void run() override;
};

} // namespace batchfetch::bench
