// Takes its pipes as Chromium does on Windows, and joins them to the port in its own name, browser.PORT.exe.

#include <array>
#include <cstdio>
#include <cstring>
#include <thread>

#include <winsock2.h>

int main(int argc, char *argv[])
{
    unsigned in = 0;
    unsigned out = 0;
    unsigned short port = 0;
    for (int i = 1; i < argc; ++i)
        std::sscanf(argv[i], "--remote-debugging-io-pipes=%u,%u", &in, &out);
    std::sscanf(std::strstr(argv[0], "browser."), "browser.%hu", &port);
    if (GetFileType(ULongToHandle(in)) != FILE_TYPE_PIPE || GetFileType(ULongToHandle(out)) != FILE_TYPE_PIPE)
        return 1;

    WSADATA winsock{};
    WSAStartup(MAKEWORD(2, 2), &winsock);
    const SOCKET test = socket(AF_INET, SOCK_STREAM, 0);
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_port = htons(port);
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    if (connect(test, reinterpret_cast<const sockaddr *>(&address), sizeof address) != 0)
        return 1;

    using Piece = std::array<char, 65'536>;
    std::thread([=] {
        Piece piece{};
        for (DWORD size = 0; ReadFile(ULongToHandle(in), piece.data(), sizeof piece, &size, nullptr);)
            send(test, piece.data(), static_cast<int>(size), 0);
    }).detach();
    Piece piece{};
    DWORD written = 0;
    for (int size = 0; (size = recv(test, piece.data(), sizeof piece, 0)) > 0;)
        WriteFile(ULongToHandle(out), piece.data(), size, &written, nullptr);
}
