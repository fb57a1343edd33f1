package dev.headrace.starter;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.headrace.testkit.JobDriver;
import dev.headrace.testkit.TestInput;
import dev.headrace.testkit.TestOutput;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RevenueJobTest {
    private final JobDriver job = new JobDriver();
    private final TestInput<Purchase> purchases = job.input(Purchase.class);
    private final TestOutput<Revenue> revenue = job.output();

    @BeforeEach
    void start() {
        job.start(env -> revenue.record(RevenueJob.revenuePerMinute(purchases.stream())));
    }

    @AfterEach
    void stop() {
        job.close();
    }

    @Test
    void addsUpEachShopOnceTheMinuteIsOver() {
        purchases.send(
                new Purchase("market", 1_000, 250),
                new Purchase("harbour", 2_000, 400),
                new Purchase("market", 61_000, 100),
                new Purchase("market", 59_000, 50));
        assertEquals(List.of(), revenue.take());

        job.advanceWatermark(60_000);
        assertEquals(Set.of(new Revenue("harbour", 0, 400), new Revenue("market", 0, 300)), Set.copyOf(revenue.take()));

        job.finish();
        assertEquals(List.of(new Revenue("market", 60_000, 100)), revenue.take());
    }

    @Test
    void losesNothingInACrash() {
        purchases.send(new Purchase("market", 1_000, 250));
        job.checkpoint();
        purchases.send(new Purchase("market", 2_000, 50));

        job.crash(3); // and restore with three subtasks
        job.finish();
        assertEquals(List.of(new Revenue("market", 0, 300)), revenue.take());
    }
}
