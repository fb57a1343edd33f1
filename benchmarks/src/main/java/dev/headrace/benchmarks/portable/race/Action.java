package dev.headrace.benchmarks.portable.race;

import java.math.BigDecimal;

/** What a user did in a shop, as a mutable bean with boxed fields. */
@SuppressWarnings("NullAway.Init")
public class Action {
    private String user;
    private Long item;
    private String kind;
    private BigDecimal amount;
    private Long time;

    public String getUser() {
        return user;
    }

    public void setUser(String user) {
        this.user = user;
    }

    public Long getItem() {
        return item;
    }

    public void setItem(Long item) {
        this.item = item;
    }

    public String getKind() {
        return kind;
    }

    public void setKind(String kind) {
        this.kind = kind;
    }

    public BigDecimal getAmount() {
        return amount;
    }

    public void setAmount(BigDecimal amount) {
        this.amount = amount;
    }

    public Long getTime() {
        return time;
    }

    public void setTime(Long time) {
        this.time = time;
    }
}
