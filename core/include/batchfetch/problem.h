#pragma once

#include <QString>

#include <utility>
#include <variant>

namespace batchfetch {

/// Says why something could not be done, in a sentence for the user.
struct Problem {
    QString message;
};

/// Holds either a value or a Problem, like std::expected. It converts to true if it holds a value.
template <typename T>
class [[nodiscard]] Fallible {
public:
    Fallible(T value) : m_state(std::move(value)) {}
    Fallible(Problem problem) : m_state(std::move(problem)) {}

    explicit operator bool() const { return m_state.index() == 0; }
    T &operator*() { return std::get<T>(m_state); }
    const T &operator*() const { return std::get<T>(m_state); }
    T *operator->() { return &**this; }
    const T *operator->() const { return &**this; }
    [[nodiscard]] const Problem &problem() const { return std::get<Problem>(m_state); }

private:
    std::variant<T, Problem> m_state;
};

} // namespace batchfetch
