package dev.headrace.datastream.spi.operator;

/** The part of an {@link Emitter} that is on the records' path. A template. */
class ChainEmitter<OUT> extends Emitter<OUT> {
    private final Output<OUT> output;

    ChainEmitter(OperatorContext<OUT> context) {
        super(context);
        output = context.output();
    }

    @Override
    public void collect(OUT result) {
        output.collect(result, stamp);
    }
}
