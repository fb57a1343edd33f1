package dev.headrace.serializers.habits;

import dev.headrace.serializers.bytecode.ClassFiles;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;
import org.jspecify.annotations.Nullable;

/**
 * Works out which field each parameter of a constructor is meant for: by its name, by where the code stores it, or by
 * type and order of declaration. The fields are set again afterwards, so a wrong guess can only upset the constructor's
 * own checks.
 */
public final class ConstructorBinding {
    private ConstructorBinding() {}

    /** For each parameter, the position of its field. */
    public static List<Integer> of(Constructor<?> constructor, List<Field> fields) {
        Parameter[] parameters = constructor.getParameters();
        List<Field> free = inDeclarationOrder(constructor.getDeclaringClass());
        free.retainAll(fields);
        if (parameters.length < fields.size()) {
            free.removeIf(field -> !Modifier.isFinal(field.getModifiers()));
        }
        String[] stored = storedInto(constructor);
        Integer[] bound = new Integer[parameters.length];
        for (int pass = 0; pass < 3; pass++) {
            for (int i = 0; i < parameters.length; i++) {
                String wanted = pass == 0 ? stored[i] : parameters[i].getName();
                for (Iterator<Field> candidates = free.iterator(); bound[i] == null && candidates.hasNext(); ) {
                    Field field = candidates.next();
                    if (field.getType() == parameters[i].getType()
                            && (pass == 2 || field.getName().equals(wanted))) {
                        bound[i] = fields.indexOf(field);
                        candidates.remove();
                    }
                }
            }
        }
        return List.of(bound);
    }

    private static List<Field> inDeclarationOrder(@Nullable Class<?> type) {
        List<Field> fields = type == null ? new ArrayList<>() : inDeclarationOrder(type.getSuperclass());
        if (type != null) {
            Collections.addAll(fields, type.getDeclaredFields());
        }
        return fields;
    }

    /** For each parameter, the first field that is assigned after it was the last to be loaded. */
    private static String[] storedInto(Constructor<?> constructor) {
        Map<Integer, Integer> parameterBySlot = new HashMap<>();
        int nextSlot = 1;
        for (Class<?> type : constructor.getParameterTypes()) {
            parameterBySlot.put(nextSlot, parameterBySlot.size());
            nextSlot += Type.getType(type).getSize();
        }
        String[] stored = new String[constructor.getParameterCount()];
        ClassFiles.visit(
                constructor.getDeclaringClass(),
                "<init>",
                Type.getConstructorDescriptor(constructor),
                new MethodVisitor(Opcodes.ASM9) {
                    private int loaded = -1;

                    @Override
                    public void visitVarInsn(int opcode, int slot) {
                        loaded = parameterBySlot.getOrDefault(slot, -1);
                    }

                    @Override
                    public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
                        if (opcode == Opcodes.PUTFIELD && loaded >= 0 && stored[loaded] == null) {
                            stored[loaded] = name;
                        }
                    }
                });
        return stored;
    }
}
