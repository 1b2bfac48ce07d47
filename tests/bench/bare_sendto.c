/* The least that a snapshot can cost: one sendto for each client, and nothing else.
 *
 *   bench_sendto CLIENTS ROUNDS_A_SECOND BYTES SECONDS    prints the CPU microseconds of a datagram
 *
 * Another process reads the sockets as a swarm does, and its time is not counted. */
#include <arpa/inet.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define MAX_CLIENTS 4096
#define MAX_BYTES 1400
#define NS_PER_S 1000000000L

static void require(int succeeded, const char *what)
{
    if (succeeded)
        return;
    perror(what);
    exit(EXIT_FAILURE);
}

static void open_client(int epoll, struct sockaddr_in *address)
{
    int client = socket(AF_INET, SOCK_DGRAM, 0);
    *address = (struct sockaddr_in){AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    require(client >= 0 && bind(client, (struct sockaddr *)address, sizeof *address) == 0 &&
                getsockname(client, (struct sockaddr *)address, &(socklen_t){sizeof *address}) ==
                    0 &&
                epoll_ctl(epoll, EPOLL_CTL_ADD, client,
                          &(struct epoll_event){EPOLLIN | EPOLLET, {.fd = client}}) == 0,
            "a client's socket");
}

static void read_for_ever(int epoll)
{
    static struct epoll_event ready[MAX_CLIENTS];
    char datagram[MAX_BYTES];
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    for (;;) {
        int count = epoll_wait(epoll, ready, MAX_CLIENTS, 0);
        for (int i = 0; i < count; i++)
            while (recv(ready[i].data.fd, datagram, sizeof datagram, MSG_DONTWAIT) > 0)
                continue;
        nanosleep(&(struct timespec){.tv_nsec = 2000000}, NULL);
    }
}

static double cpu_us(void)
{
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec * 1e-3;
}

int main(int argc, char **argv)
{
    static struct sockaddr_in clients[MAX_CLIENTS];
    static const char DATAGRAM[MAX_BYTES];
    long numbers[4] = {0};
    for (int i = 0; i < 4 && i + 1 < argc; i++)
        numbers[i] = strtol(argv[i + 1], NULL, 10);
    long count = numbers[0], rate = numbers[1], size = numbers[2], rounds = rate * numbers[3];
    if (count < 1 || count > MAX_CLIENTS || rate < 1 || size < 1 || size > MAX_BYTES || rounds < 1)
        return EXIT_FAILURE;
    struct rlimit files;
    require(getrlimit(RLIMIT_NOFILE, &files) == 0 &&
                setrlimit(RLIMIT_NOFILE, &(struct rlimit){files.rlim_max, files.rlim_max}) == 0,
            "the file limit");
    int epoll = epoll_create1(0);
    for (long i = 0; i < count; i++)
        open_client(epoll, &clients[i]);
    pid_t reader = fork();
    require(reader >= 0, "fork");
    if (reader == 0)
        read_for_ever(epoll);

    int server = socket(AF_INET, SOCK_DGRAM, 0);
    struct timespec due;
    clock_gettime(CLOCK_MONOTONIC, &due);
    double began_us = cpu_us();
    for (long round = 0; round < rounds; round++) {
        for (long i = 0; i < count; i++)
            require(sendto(server, DATAGRAM, (size_t)size, 0, (struct sockaddr *)&clients[i],
                           sizeof *clients) == size,
                    "sendto");
        long ns = due.tv_nsec + NS_PER_S / rate;
        due = (struct timespec){due.tv_sec + ns / NS_PER_S, ns % NS_PER_S};
        clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &due, NULL);
    }
    printf("%.3f\n", (cpu_us() - began_us) / (double)(rounds * count));
    kill(reader, SIGKILL);
    waitpid(reader, NULL, 0);
    return EXIT_SUCCESS;
}
