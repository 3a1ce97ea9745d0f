/* The sub-commands, each defined in the file of its name, or handed over by handover.c. */
#ifndef GYRE_CLI_COMMANDS_H
#define GYRE_CLI_COMMANDS_H

enum { EXIT_USAGE = 2 }; /* beside EXIT_SUCCESS and EXIT_FAILURE */

/* Each takes main's arguments from its own name on, and returns the exit status. */
int command_fft(int argc, char **argv);
int command_spectrogram(int argc, char **argv);
int command_spectrum(int argc, char **argv);
int command_convolve(int argc, char **argv);
int command_plan(int argc, char **argv);
int command_bench(int argc, char **argv);
int command_devices(int argc, char **argv);

#endif
