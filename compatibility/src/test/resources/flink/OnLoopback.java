import java.util.List;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** Usage: OnLoopback JOB STATE_BACKEND. Runs a job on local Flink, which would otherwise listen on every interface. */
public class OnLoopback extends StreamExecutionEnvironment {
    public static void main(String[] args) throws Exception {
        initializeContextEnvironment(given -> {
            Configuration config = new Configuration();
            config.setString("state.backend.type", args[1]);
            config.addAll(given);
            for (String key : List.of("rest.bind-address", "jobmanager.bind-host", "taskmanager.bind-host", "taskmanager.host")) {
                config.setString(key, "127.0.0.1");
            }
            config.setString("execution.target", "local");
            config.setString("execution.attached", "true");
            return new StreamExecutionEnvironment(config);
        });
        Class.forName(args[0]).getMethod("main", String[].class).invoke(null, (Object) new String[0]);
    }
}
