# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause OR Apache-2.0
#
# Copyright 2026 The cqfuzz project
#
# Licensed under the Apache License, Version 2.0 (the "License");
# you may not use this file except in compliance with the License.
# You may obtain a copy of the License at
#
#      http://www.apache.org/licenses/LICENSE-2.0
#
# Unless required by applicable law or agreed to in writing, software
# distributed under the License is distributed on an "AS IS" BASIS,
# WITHOUT WARRANTIES OR CONDITIONS OF ANY KIND, either express or implied.
# See the License for the specific language governing permissions and
# limitations under the License.

FROM gcr.io/oss-fuzz-base/base-builder
# Whoever submits this gives it main_repo of project.yaml as its default.
ARG REPOSITORY
RUN git clone --depth 1 "$REPOSITORY" cqfuzz
RUN apt-get update && apt-get install -y bc bison flex libelf-dev
RUN git clone --depth 1 https://git.kernel.org/pub/scm/linux/kernel/git/rdma/rdma.git linux
WORKDIR $SRC/cqfuzz
COPY build.sh $SRC/
