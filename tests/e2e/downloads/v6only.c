/* WebRTC's sockets (quinn-udp) read IPV6_V6ONLY even on IPv4. Wine 8 passes that on to Linux, which
 * refuses, and matches then take the relay. Preloaded into Wine, this answers instead. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <netinet/in.h>

int getsockopt(int socket, int level, int name, void *value, socklen_t *length) {
    __typeof__(getsockopt) *usual = dlsym(RTLD_NEXT, "getsockopt");
    int status = usual(socket, level, name, value, length);
    if (status == 0 || level != IPPROTO_IPV6 || name != IPV6_V6ONLY) return status;
    *(int *)value = 1;
    return 0;
}
