#include "programs/sound_server.h"

#include "support/await.h"
#include "support/scratch.h"
#include "support/test.h"

static process servers[SERVER_COUNT], recorder;

static ce_path socket_of(server_role role) {
    return test_scratch_path(role == SERVER_DEFAULT ? "default.socket" : "alsa.socket");
}

void servers_take_over(void) {
    const ce_path settings = test_scratch_path("alsa.conf");
    char text[sizeof settings.text + 64];
    const int size = snprintf(text, sizeof text, "pcm.default { type pulse server \"%s\" }\n",
                              strchr(socket_of(SERVER_BEHIND_ALSA).text, '/'));
    if (ce_file_write(settings.text, text, (size_t)size) != CE_OK) abort();
    test_set_environment("ALSA_CONFIG_PATH", settings.text);
    test_set_environment("PULSE_SERVER", socket_of(SERVER_DEFAULT).text);
    test_set_environment("PULSE_SINK", NULL);
    test_set_environment("PULSE_LATENCY_MSEC", "200"); /* So that a busy machine leaves no gap. */
    const char *const folders[] = {"HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR"};
    for (size_t i = 0; i < CE_COUNT_OF(folders); i++)
        test_set_environment(folders[i], test_scratch_path("").text);
}

static outcome run_pactl(server_role role, const char *first, const char *second,
                         const char *third) {
    const ce_path socket = socket_of(role);
    return process_run((command){WORDS("pactl", "--server", socket.text, first, second, third)});
}

void server_start(server_role role) {
    const ce_path socket = socket_of(role);
    char module[sizeof socket.text + 64];
    snprintf(module, sizeof module, "module-native-protocol-unix auth-anonymous=1 socket=%s",
             socket.text);
    remove(socket.text);
    servers[role] = process_start((command){
        WORDS("pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no",
              "--realtime=no", "--high-priority=no", "--log-target=null", "-L", module),
        WORDS("DBUS_SESSION_BUS_ADDRESS=disabled:", "DBUS_SYSTEM_BUS_ADDRESS=disabled:")});
    const double deadline = deadline_start();
    while (run_pactl(role, "info", NULL, NULL).exit_code) {
        process_assert_running(&servers[role]);
        deadline_rest(deadline, "PulseAudio to start");
    }
}

void server_add_sink(server_role role, const char *sink) {
    char options[128];
    snprintf(options, sizeof options, "sink_name=%s rate=48000 format=float32le norewinds=1", sink);
    assert_int_equal(run_pactl(role, "load-module", "module-null-sink", options).exit_code, 0);
}

void server_command(server_role role, const char *command, const char *argument) {
    assert_quiet_success(run_pactl(role, command, argument, NULL));
}

static int count_listed(server_role role, const char *what) {
    const outcome list = run_pactl(role, "list", "short", what);
    assert_int_equal(list.exit_code, 0);
    int count = 0;
    for (const char *at = list.output; *at; at++) count += *at == '\n';
    return count;
}

int server_count_streams(server_role role) {
    return count_listed(role, "sink-inputs");
}

void server_signal(server_role role, int signal) {
    process_signal(&servers[role], signal);
}

void server_kill(server_role role) {
    process_kill(&servers[role]);
}

ce_path recorder_path(void) {
    return test_scratch_path("recording");
}

void recorder_start(server_role role, const char *sink) {
    process_kill(&recorder);
    const ce_path socket = socket_of(role), path = recorder_path();
    char monitor[64];
    snprintf(monitor, sizeof monitor, "%s.monitor", sink);
    /* Otherwise the default source, and the recorder with it, would follow the default sink. */
    server_command(role, "set-default-source", monitor);
    assert_ok(ce_file_write(path.text, "", 0));
    recorder = process_start((command){WORDS("parec", "--server", socket.text, "--device", monitor,
                                             "--raw", "--format=float32le", "--rate=48000",
                                             "--channels=2", "--latency-msec=20", path.text),
                                       WORDS("PULSE_LATENCY_MSEC")});
    test_await(count_listed(role, "source-outputs") > 0);
}

void servers_end(void) {
    process_kill(&recorder);
    for (int role = 0; role < SERVER_COUNT; role++) process_kill(&servers[role]);
}
