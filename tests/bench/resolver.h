#pragma once

#include <QThread>

namespace batchfetch::bench {

/// A name server on 127.0.0.1, for a private network. After 100 ms it gives 127.0.0.1 for any name, except
/// that one which starts with "gone" does not exist, and one which starts with "silent" gets no answer.
class Resolver : private QThread {
public:
    Resolver() { start(); }
    ~Resolver() override;
    Q_DISABLE_COPY_MOVE(Resolver)

private:
    void run() override;
};

} // namespace batchfetch::bench
