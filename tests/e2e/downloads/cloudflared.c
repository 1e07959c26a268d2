/* Stands in for cloudflared.exe: it says that it has a tunnel, and then only stays. */
#include <stdio.h>
#include <windows.h>

int main(void) {
  fputs("INF |  https://wine.trycloudflare.com  |\nINF Registered tunnel connection\n", stderr);
  fflush(stderr);
  Sleep(INFINITE);
}
