/* Wine starts its desktop for the first program that needs one, and that program's output then
 * stays open for as long as any other uses the desktop. So this is the first, and it stays. */
#include <windows.h>

#include <stdio.h>

int main(void) {
    GetDesktopWindow();
    puts("ready");
    fflush(stdout);
    Sleep(INFINITE);
}
