// Typed options are read from text and written back; settings reach the environment; parameters reach every function.
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.api.common.functions.RichMapFunction;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.configuration.RestartStrategyOptions;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.ParameterTool;

public class ApiConfiguration {
    static <T> void read(ConfigOption<T> option, String... texts) {
        for (String text : texts) {
            Configuration config = Configuration.fromMap(Map.of(option.key(), text));
            try {
                T value = config.get(option);
                boolean roundTrip = Configuration.fromMap(new Configuration().set(option, value).toMap()).get(option).equals(value);
                System.out.println(option.key() + " <" + text + "> " + (value instanceof Map<?, ?> map ? new TreeMap<>(map) : value) + " " + roundTrip);
            } catch (IllegalArgumentException e) {
                System.out.println(option.key() + " <" + text + "> refused");
            }
        }
    }

    public static void main(String[] args) throws Exception {
        read(ConfigOptions.key("int").intType().noDefaultValue(), "7", "-7", "7.5", "3000000000", "");
        read(ConfigOptions.key("double").doubleType().noDefaultValue(), "1e3", "0.25", "a");
        read(ConfigOptions.key("boolean").booleanType().noDefaultValue(), "true", "FALSE", "yes");
        read(ConfigOptions.key("duration").durationType().noDefaultValue(), "250", "3s", "2 min", "5 m", "1 H", "2 days", "7 ns", "PT1M30S", "3 weeks", "");
        read(ConfigOptions.key("size").memoryType().noDefaultValue(), "0", "1000", "2048", "64k", "128 MB", "3 gb", "2 parsecs", "-1");
        read(ConfigOptions.key("list").stringType().asList().noDefaultValue(), "a;b", "a", "'a;b';c", "[a, b]", "['x, y', z]");
        read(ConfigOptions.key("ints").intType().asList().noDefaultValue(), "1;2;3", "[4, 5]", "1;x");
        read(ConfigOptions.key("map").mapType().noDefaultValue(), "a:1,b:2", "{a: x, b: y}", "'a:1,2',b:3", "a");
        read(ExecutionOptions.RUNTIME_MODE, "batch", "Streaming", "fast");

        ConfigOption<Integer> retries = ConfigOptions.key("retries").intType().defaultValue(3).withFallbackKeys("attempts");
        Configuration own = new Configuration();
        System.out.println(own.get(retries) + " " + own.get(retries, 9) + " " + own.getOptional(retries) + " " + own.contains(retries));
        own.setString("attempts", "5");
        System.out.println(own.get(retries) + " " + own.get(retries, 9) + " " + own.contains(retries) + " " + own.removeConfig(retries) + " " + own.keySet());
        own.setString("labels.team", "search");
        System.out.println(own.get(ConfigOptions.key("labels").mapType().noDefaultValue()));
        System.out.println(MemorySize.ofMebiBytes(3).add(MemorySize.parse("512k")).multiply(1.5).getKibiBytes());

        Configuration config = new Configuration()
                .set(CoreOptions.DEFAULT_PARALLELISM, 3)
                .set(PipelineOptions.NAME, "pricing")
                .set(PipelineOptions.MAX_PARALLELISM, 12)
                .set(PipelineOptions.AUTO_WATERMARK_INTERVAL, Duration.ofSeconds(1))
                .set(RestartStrategyOptions.RESTART_STRATEGY, "none");
        config.setString("pipeline.object-reuse", "true");
        config.setString("execution.buffer-timeout.interval", "5 ms");
        try (StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment(config)) {
            env.setRuntimeMode(RuntimeExecutionMode.STREAMING);
            System.out.println(List.of(env.getParallelism(), env.getMaxParallelism(), env.getBufferTimeout(), env.getConfig().getAutoWatermarkInterval(),
                    env.getConfig().isObjectReuseEnabled(), env.isChainingEnabled(), env.getConfiguration().get(PipelineOptions.NAME)));

            ParameterTool parameters = ParameterTool.fromArgs(new String[] {"--currency", "EUR", "-offset", "-12", "--verbose", "--rate", "0.5"});
            System.out.println(List.of(parameters.getInt("offset"), parameters.has("verbose"), parameters.getDouble("rate"), parameters.getLong("limit", 7),
                    parameters.get("city", "Bern"), parameters.getNumberOfParameters()));
            env.getConfig().setGlobalJobParameters(parameters);
            var seen = env.fromData(1).map(new RichMapFunction<Integer, String>() {
                @Override public String map(Integer value) {
                    return getRuntimeContext().getJobInfo().getJobName() + " " + new TreeMap<>(getRuntimeContext().getGlobalJobParameters())
                            + " " + getRuntimeContext().getTaskInfo().getNumberOfParallelSubtasks() + " " + getRuntimeContext().getTaskInfo().getMaxNumberOfParallelSubtasks();
                }
            }).setDescription("reads the parameters").collectAsync();
            env.execute();
            seen.forEachRemaining(System.out::println);
        }
    }
}
