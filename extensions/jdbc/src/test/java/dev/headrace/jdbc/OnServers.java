package dev.headrace.jdbc;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.api.condition.EnabledIf;

/** Runs when the servers are given; see {@link Engine}. */
@Retention(RetentionPolicy.RUNTIME)
@EnabledIf("dev.headrace.jdbc.Engine#serversAreGiven")
@interface OnServers {}
